// Package effects interprets a whole program and records, for each of its entries, a trace of
// effects on shared state. Rules are queries over those traces.
//
// An entry is run along all its paths at once. Each effect has a guard, the condition under which
// it happens, so "can both happen", "does this read decide that write" and "is there a failing
// exit with no release" are all questions about conditions.
package effects

import (
	"iter"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/lower"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/suppress"
)

// Analyzer gives the *Program whose root is the package, or nil for a package that is no root.
var Analyzer = &analysis.Analyzer{
	Name:       "racevet_effects",
	Doc:        "trace the effects of the program whose root is the package",
	Run:        run,
	Requires:   []*analysis.Analyzer{lower.Analyzer},
	ResultType: reflect.TypeFor[*Program](),
}

// Program is a root package with all the followed packages beneath it.
type Program struct {
	Config *config.Config
	// Skipped names the functions that could not be analyzed.
	Skipped []finding.Skip
	// StoreCalls has an entry for each place in the program's packages that calls a store.
	StoreCalls []finding.StoreCall
	// Unmatched lists the declared functions that the program does not have.
	Unmatched []config.Function
	// ExpectsDuplicates says that the code tests for a duplicate-key error somewhere.
	ExpectsDuplicates bool
	// AmbientTx says that middleware opens a transaction around requests.
	AmbientTx bool

	project   *project.Project
	root      *unit
	units     map[string]*unit
	order     []*unit // imports first
	functions map[string]*function
	decls     map[string]*decl
	variables map[string]bool
	embedded  map[string]string
	mutated   map[string]bool
	boxed     []boxedType
	// adapted lists the types of libraries that the program puts in each interface.
	adapted map[string][]*flow.Type
	tables  *tables

	libraries    memo[string, *catalog.Library]
	guarded      memo[Resource, bool]
	primed       memo[Resource, bool]
	implementers memo[string, *typeList]

	// The wiring that finished traces have left: package variables, and an object of each type.
	globals, instances map[string]*cell

	// booted holds the functions that run at start-up.
	booted map[*flow.Func]bool

	traces    []*Trace
	memoizers [][]*Trace
	accesses  func() map[Resource][]*Event
}

func run(pass *analysis.Pass) (any, error) {
	lowered := pass.ResultOf[lower.Analyzer].(*lower.Result)
	if lowered.Fact == nil || !lowered.Project.IsRoot(pass.Pkg.Path()) {
		return (*Program)(nil), nil
	}
	packages, err := decode(lowered.Fact.Blobs())
	if err != nil {
		return nil, err
	}
	p := &Program{
		Config: lowered.Project.Config, project: lowered.Project,
		units: map[string]*unit{}, functions: map[string]*function{}, decls: map[string]*decl{},
		variables: map[string]bool{}, embedded: map[string]string{}, mutated: map[string]bool{},
		adapted: map[string][]*flow.Type{}, globals: map[string]*cell{}, instances: map[string]*cell{},
		booted: map[*flow.Func]bool{},
	}
	p.link(packages)
	p.root, p.tables, p.accesses = p.units[pass.Pkg.Path()], newTables(p), sync.OnceValue(p.index)
	p.summarize()
	if p.root.init != nil {
		p.explore()
		p.traceMemoizers()
	}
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
	paths := make([]string, len(p.order))
	for i, u := range p.order {
		paths[i] = u.Path
	}
	slices.Sort(paths)
	return paths
}

// Notes gives what a package's comments say about where not to report.
func (p *Program) Notes(pkgPath string) *suppress.Notes {
	if u := p.units[pkgPath]; u != nil {
		return u.Notes
	}
	return nil
}

// Traces yields each trace. Rules run at the same time, so a trace's methods may be called only while it is yielded.
func (p *Program) Traces() iter.Seq[*Trace] { return yieldEach(p.traces) }

func yieldEach(traces []*Trace) iter.Seq[*Trace] {
	return func(yield func(*Trace) bool) {
		for _, t := range traces {
			if !t.lend(yield) {
				return
			}
		}
	}
}

func (p *Program) index() map[Resource][]*Event {
	accesses := map[Resource][]*Event{}
	for _, t := range p.traces {
		for _, e := range t.Events {
			if e.IsAccess() && e.Resource.Name != "" {
				accesses[e.Resource] = append(accesses[e.Resource], e)
			}
		}
	}
	return accesses
}

// Accesses lists the reads and writes of a resource in all traces. Their guards mean nothing outside their own.
func (p *Program) Accesses(r Resource) []*Event { return p.accesses()[r] }

// Entered yields the events of the entries whose names are accepted. Their guards mean nothing outside their own traces.
func (p *Program) Entered(accept func(name string) bool) iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for _, t := range p.traces {
			if accept(t.Entry.Name) && slices.ContainsFunc(t.Events, func(e *Event) bool { return !yield(e) }) {
				return
			}
		}
	}
}
