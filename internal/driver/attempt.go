package driver

import (
	"context"
	"flag"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/project"
)

// premise is what an attempt takes for granted.
type premise struct {
	finder *project.Finder
	// rerooted is set once finder knows of the broken packages.
	rerooted bool
	// realCgo has cgo run for third parties' packages too.
	realCgo bool
}

// attempt is one pass over a listing.
type attempt struct {
	premise
	options Options
	listing *listing
	cache   *cache
	// nodes has each package after its imports.
	nodes  []*node
	byPath map[string]*node
	// salt covers what all entries depend on.
	salt         digest
	fingerprints map[*project.Project]fingerprints

	fset     *token.FileSet
	universe *universe
	// dependencies loads the types of the untracked packages.
	dependencies func() error
	// workers holds a token for each processor in use.
	workers  chan struct{}
	progress progress
}

type fingerprints struct{ settings, program string }

func newAttempt(options Options, listing *listing, cache *cache, premise premise) (*attempt, error) {
	a := &attempt{
		premise: premise, options: options, listing: listing, cache: cache,
		byPath:       map[string]*node{},
		fingerprints: map[*project.Project]fingerprints{},
		fset:         token.NewFileSet(),
		workers:      make(chan struct{}, runtime.GOMAXPROCS(0)),
		progress:     progress{report: options.Progress},
	}
	a.universe = &universe{fset: a.fset, packages: map[string]*types.Package{}}
	var salt hasher
	salt.text(listing.env.GOVERSION, listing.env.GOOS, listing.env.GOARCH)
	for _, analyzer := range options.Analyzers {
		salt.text(analyzer.Name)
		analyzer.Flags.VisitAll(func(f *flag.Flag) { salt.text(f.Name, f.Value.String()) })
	}
	a.salt = salt.sum()

	for _, pkg := range listing.packages {
		n := &node{listed: pkg, done: make(chan struct{})}
		if err := a.decideFollowed(n); err != nil {
			return nil, err
		}
		n.tracked = n.followed()
		n.fakesCgo = len(n.CgoFiles) > 0 && !n.Goroot && !a.runsCgo(n)
		for _, path := range n.importPaths() {
			// An import that is not there yet closes a cycle. Leaving it out makes it an error of the importer.
			if imported := a.byPath[path]; imported != nil {
				n.imports, imported.imported = append(n.imports, imported), true
				n.tracked = n.tracked || imported.tracked
				n.fakesCgo = n.fakesCgo || imported.fakesCgo
			}
		}
		a.byPath[n.ImportPath] = n
		a.nodes = append(a.nodes, n)
	}
	a.joinCommands()
	return a, nil
}

func (a *attempt) decideFollowed(n *node) error {
	if !n.hasCode() || n.Goroot && !a.listing.named[n.ImportPath] {
		return nil
	}
	unit := n.unit()
	p, err := a.finder.Find(unit)
	if err != nil || !p.FollowsUnit(unit) {
		return err
	}
	n.project = p
	if _, ok := a.fingerprints[p]; ok {
		return nil
	}
	var f fingerprints
	if f.settings, err = p.SettingsFingerprint(); err != nil {
		return err
	}
	f.program, err = p.ProgramFingerprint()
	a.fingerprints[p] = f
	return err
}

func (a *attempt) runsCgo(n *node) bool {
	return len(n.CgoFiles) > 0 && (n.followed() || a.realCgo && !n.Goroot)
}

// run judges no program if the packages show that another attempt is needed.
func (a *attempt) run(ctx context.Context) error {
	if err := a.settleAll(ctx); err != nil || a.needsRealCgo() || a.needsNewRoots() {
		return err
	}
	return a.judgeRoots(ctx)
}

func (a *attempt) settleAll(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	a.dependencies = sync.OnceValue(func() error { return a.loadDependencies(ctx) })
	a.hashSources()
	var tracked []*node
	for _, n := range a.nodes {
		if n.tracked {
			tracked = append(tracked, n)
			n.types = sync.OnceValues(func() (*types.Package, error) { return a.trackedTypes(n) })
			n.fact = sync.OnceValues(func() (*flow.Fact, error) { return a.factOf(n) })
		} else {
			n.api = a.typesKey(n).sum()
			close(n.done)
		}
	}
	a.progress.total = len(tracked)
	a.progress.advance(0)
	for _, n := range tracked {
		group.Go(func() error {
			for _, needed := range slices.Concat(n.imports, n.led()) {
				select {
				case <-needed.done:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
			if err := a.settle(ctx, n); err != nil {
				return err
			}
			close(n.done)
			if n.unjudged == nil {
				a.progress.advance(1)
			}
			return nil
		})
	}
	return group.Wait()
}

func (a *attempt) hashSources() {
	var hashing sync.WaitGroup
	for _, n := range a.nodes {
		hashing.Go(func() {
			defer a.work()()
			n.source, _ = n.hashSource(a.listing.env)
		})
	}
	hashing.Wait()
}

// work takes a processor until release is called. Nothing may wait for other work while it holds one.
func (a *attempt) work() (release func()) {
	a.workers <- struct{}{}
	return func() { <-a.workers }
}

// typesKey covers all that the types of a package depend on.
func (a *attempt) typesKey(n *node) *hasher {
	h := new(hasher)
	h.digest(a.salt)
	h.digest(n.source)
	if a.runsCgo(n) {
		h.text("cgo")
	}
	for _, imported := range n.imports {
		h.digest(imported.api)
	}
	return h
}

type progress struct {
	mu          sync.Mutex
	done, total int
	report      func(done, total int)
}

func (p *progress) advance(by int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += by
	if p.report != nil {
		p.report(p.done, p.total)
	}
}
