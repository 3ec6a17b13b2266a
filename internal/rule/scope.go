package rule

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/baseline"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/suppress"
)

// scope is the code that a pass judges, with all that decides which findings in it are reported.
type scope struct {
	project  *project.Project
	notes    map[string]*suppress.Notes // by import path
	baseline baseline.Baseline
	program  *Judgement // nil for a rule that judges one package

	skipped    []finding.Skip
	storeCalls []finding.StoreCall
	unmatched  []config.Function
	// gap is set, in drivers that see one program at a time, if too little was judged.
	gap string
	// skipsClaimed is set by the first rule to run, so that skips and the gap are reported once whichever rules are on.
	skipsClaimed atomic.Bool
}

func newScope(p *project.Project, notes map[string]*suppress.Notes) (*scope, error) {
	s := &scope{project: p, notes: notes}
	if p.Config.Baseline == "" {
		return s, nil
	}
	var err error
	s.baseline, err = baseline.Load(p.Config.Abs(p.Config.Baseline))
	return s, err
}

// packageScope returns the scope of the pass's package alone, or nil if it is not followed.
func packageScope(pass *analysis.Pass) (*scope, error) {
	p, err := project.For(pass)
	if err != nil || !p.Follows(pass) || p.Borrows(pass.Pkg.Path()) {
		return nil, err
	}
	return newScope(p, map[string]*suppress.Notes{pass.Pkg.Path(): suppress.Read(pass)})
}

// siftSkips drops the skips that the user has waived. A skip in generated code stays: its effects are missed.
func (s *scope) siftSkips(skips []finding.Skip) []finding.Skip {
	return slices.DeleteFunc(slices.Clone(skips), func(skip finding.Skip) bool {
		if s.project.Borrows(skip.Pos.Package) {
			return true
		}
		return s.project.Config.Excludes(File(s.project, skip.Pos)) || s.notes[skip.Pos.Package].Silences(finding.Skipped, skip.Pos)
	})
}

// siftStoreCalls drops the calls in excluded files. What the standard library calls is the store itself.
func (s *scope) siftStoreCalls(calls []finding.StoreCall) []finding.StoreCall {
	return slices.DeleteFunc(slices.Clone(calls), func(call finding.StoreCall) bool {
		if s.project.Borrows(call.Pos.Package) { // Those that run are counted where the user's code leads to them.
			return true
		}
		return s.project.Standard || isTestFile(call.Pos.File) || s.project.Config.Excludes(File(s.project, call.Pos))
	})
}

func (s *scope) reportsIn(pos finding.Pos) bool {
	if s.project.Borrows(pos.Package) {
		return false
	}
	file, settings := File(s.project, pos), s.project.Config
	return !isTestFile(pos.File) && !s.isVendored(pos.Package) && !settings.Excludes(file) &&
		(settings.Generated || !s.notes[pos.Package].Generated(pos.File))
}

func (s *scope) isVendored(pkgPath string) bool {
	if s.project.Standard && strings.Contains("/"+pkgPath, "/vendor/") {
		return true
	}
	return strings.HasSuffix(filepath.ToSlash(s.project.Dir(pkgPath)), "/vendor/"+strings.TrimPrefix(pkgPath, "vendor/"))
}

func (s *scope) ignores() []suppress.Ignore {
	var ignores []suppress.Ignore
	for _, path := range slices.Sorted(maps.Keys(s.notes)) {
		if s.notes[path] == nil {
			continue
		}
		for _, ignore := range s.notes[path].Ignores {
			if !ignore.Nolint && s.reportsIn(ignore.Pos) {
				ignores = append(ignores, ignore)
			}
		}
	}
	return ignores
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

// File returns the absolute path of a position's file.
func File(p *project.Project, pos finding.Pos) string {
	return filepath.Join(p.Dir(pos.Package), pos.File)
}

// Exists reports whether a followed package has Go files.
func Exists(p *project.Project, pkgPath string) bool {
	entries, err := os.ReadDir(p.Dir(pkgPath))
	return err == nil && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}
