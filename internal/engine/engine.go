// Package engine traces whole programs, and gives the rules what they judge.
//
// It links the packages, then schedules the interpreter: set-up first, since it builds the objects that the
// rest uses, then what set-up has registered and started, and last what package entry proposes. A trace depends
// only on its entry and on the wiring, so the result is the same however many run at once.
package engine

import (
	"reflect"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/lower"
	"github.com/racevet/racevet/internal/model"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/share"
	"github.com/racevet/racevet/internal/suppress"
	"github.com/racevet/racevet/internal/trace"
)

// Analyzer gives the *Program whose root is the package, or nil for a package that is no root.
var Analyzer = &analysis.Analyzer{
	Name:       "racevet_engine",
	Doc:        "trace the effects of the program whose root is the package",
	Run:        run,
	Requires:   []*analysis.Analyzer{lower.Analyzer},
	ResultType: reflect.TypeFor[*Program](),
}

// Program is what one or more roots do to shared state.
type Program struct {
	*share.Index
	Config *config.Config
	// Skipped names the functions that could not be analyzed.
	Skipped []finding.Skip
	// StoreCalls has an entry for each place in the program's packages that calls a store.
	StoreCalls []finding.StoreCall
	// Unmatched lists the declared functions that the program does not have.
	Unmatched []config.Function

	linked    *link.Program
	memoizers [][]*trace.Trace
	readers   map[trace.Resource][]*trace.Trace
	// derived holds a function of type func() T for each T that Once has been asked for.
	derived *sync.Map
}

func run(pass *analysis.Pass) (any, error) {
	lowered := pass.ResultOf[lower.Analyzer].(*lower.Result)
	if lowered.Fact == nil || !lowered.Project.IsRoot(pass.Pkg.Path()) {
		return (*Program)(nil), nil
	}
	return Analyze(lowered.Project, lowered.Fact.Blobs(), []string{pass.Pkg.Path()})
}

// Analyze traces some roots as one program, whose processes share their stores and not their memory.
// code holds each package beneath them once.
func Analyze(proj *project.Project, code []flow.Blob, roots []string) (*Program, error) {
	packages, err := decode(code)
	if err != nil {
		return nil, err
	}
	linked := link.New(packages, roots, proj.Config.Functions)
	owns := func(pkgPath string) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return root == pkgPath || proj.Owns(root, pkgPath) })
	}
	s := newScheduler(linked, model.NewTables(linked, proj), owns)
	s.run()
	p := &Program{Config: proj.Config, Unmatched: linked.Unmatched, linked: linked, memoizers: s.traceMemoizers(owns)}
	p.derived = new(sync.Map)
	p.Index, p.StoreCalls = share.New(linked, s.traces, s.singletons()), s.census()
	p.readers = s.traceReaders(p.Index)
	p.Skipped = slices.Concat(linked.Skipped, s.skipped)
	return p, nil
}

func decode(blobs []flow.Blob) ([]*flow.Package, error) {
	packages := make([]*flow.Package, len(blobs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, blob := range blobs {
		group.Go(func() (err error) {
			packages[i], err = blob.Decode()
			return err
		})
	}
	return packages, group.Wait()
}

// Packages lists the import paths of the program's packages.
func (p *Program) Packages() []string {
	paths := make([]string, len(p.linked.Units))
	for i, u := range p.linked.Units {
		paths[i] = u.Path
	}
	slices.Sort(paths)
	return paths
}

// Notes gives what a package's comments say about where not to report.
func (p *Program) Notes(pkgPath string) *suppress.Notes {
	if u := p.linked.Unit(pkgPath); u != nil {
		return u.Notes
	}
	return nil
}

// Once computes something from a program for all the rules that need it. Each type of result has one function.
func Once[T any](p *Program, derive func(*Program) T) T {
	get, _ := p.derived.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(func() T { return derive(p) }))
	return get.(func() T)()
}
