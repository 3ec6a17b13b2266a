// Package fix turns a finding's mechanical cure into edits of its source file.
//
// A rule only says where a cure might apply. Whether it keeps all other behaviour is established here, from the
// types and syntax of the whole program, and never from the rule's traces. Every question errs towards "no fix":
//
//   - program.go indexes the code. calls.go and search.go say what a statement may run.
//   - outcome.go reads error handling, and locks.go says which mutexes are held.
//   - continue.go, publish.go, columns.go, reset.go, usetx.go and loadorstore.go each hold one cure.
//   - check.go type-checks the edited file.
package fix

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
)

var cures = map[finding.FixKind]func(*source, *finding.Fix) []finding.Edit{
	finding.FixContinue:     (*source).continueLoop,
	finding.FixPublishLast:  (*source).publishLast,
	finding.FixNamedColumns: (*source).omitColumns,
	finding.FixResetDerived: (*source).resetDerived,
	finding.FixUseTx:        (*source).useTx,
	finding.FixLoadOrStore:  (*source).loadOrStore,
}

// A Plan collects fixes that can be applied together.
type Plan struct {
	// Err is the last internal error, which has cost a finding its fix.
	Err error

	packages map[string]*analysis.Pass // by import path
	project  *project.Project
	programs map[string]*program // by the import paths of their packages
	sources  map[finding.Pos]*source
	rewrites map[string]*Rewrite // by path
}

// Rewrite is one file with all its fixes applied.
type Rewrite struct {
	Path          string
	Before, After []byte
	// Cured counts the findings.
	Cured int

	edits []udiff.Edit
}

// NewPlan returns an empty plan for type-checked packages of a project, which share a file set.
func NewPlan(of *project.Project, packages ...*analysis.Pass) *Plan {
	p := &Plan{
		packages: map[string]*analysis.Pass{}, project: of,
		programs: map[string]*program{}, sources: map[finding.Pos]*source{}, rewrites: map[string]*Rewrite{},
	}
	for _, pkg := range packages {
		p.packages[pkg.Pkg.Path()] = pkg
	}
	return p
}

// Add takes a cure into the plan, and returns it with its edits. It returns nil if the cure is not safe.
// One that takes more of the program to judge, or that clashes with an earlier one, comes back without edits.
func (p *Plan) Add(fix *finding.Fix) *finding.Fix {
	if fix == nil || cures[fix.Kind] == nil {
		return nil
	}
	judged := *fix
	judged.Edits = nil
	pkg := p.packages[fix.At.Package]
	if pkg == nil || (fix.Kind != finding.FixContinue && !p.seesAllAround(pkg)) {
		return &judged
	}
	defer func() { // A panic would end the run of go vet or golangci-lint, and the finding stands without its fix.
		if cause := recover(); cause != nil {
			p.Err = fmt.Errorf("internal error in the fix at %s:%d: %v", fix.At.File, fix.At.Line, cause)
		}
	}()
	s := p.sourceOf(fix.At)
	if s == nil {
		return nil
	}
	edits := cures[fix.Kind](s, fix)
	if len(edits) == 0 {
		return nil
	}
	slices.SortStableFunc(edits, func(a, b finding.Edit) int { return cmp.Compare(a.Start, b.Start) })
	var own []udiff.Edit
	for _, edit := range edits {
		own = append(own, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
	}
	next := s.rewrite(own)
	if next == nil {
		return nil
	}
	if earlier := p.rewrites[next.Path]; earlier != nil {
		merged, ok := udiff.Merge(earlier.edits, own)
		if !ok {
			return &judged
		}
		if next = s.rewrite(merged); next == nil {
			return &judged
		}
		next.Cured += earlier.Cured
	}
	p.rewrites[next.Path], judged.Edits = next, edits
	return &judged
}

// Rewrites returns the files that the plan changes, sorted by path. Each of them type-checks.
func (p *Plan) Rewrites() []*Rewrite {
	return slices.SortedFunc(maps.Values(p.rewrites), func(a, b *Rewrite) int { return cmp.Compare(a.Path, b.Path) })
}

func (p *Plan) sourceOf(at finding.Pos) *source {
	file := finding.Pos{Package: at.Package, File: at.File}
	if _, ok := p.sources[file]; !ok {
		pkg := p.packages[at.Package]
		p.sources[file] = openSource(p.programAround(pkg), pkg, at.File)
	}
	return p.sources[file]
}
