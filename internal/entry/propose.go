package entry

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Proposal is a function that should be traced as an entry.
type Proposal struct {
	Entry *trace.Entry
	Fn    *link.Function
}

// Wiring tells what set-up has built.
type Wiring interface {
	// Wired reports whether it has made an object of the named type.
	Wired(typeName string) bool
	// Escaped reports whether it has made a value of the function, and has not called it.
	Escaped(fn *link.Function) bool
}

// Next proposes the likeliest entries among the functions that have not run. Once those are traced it is asked again,
// until it has none. The numbers are those of the package's overview.
func (t *Tracker) Next(wiring Wiring) []Proposal {
	p := &proposer{t, wiring}
	for _, source := range []func(*link.Function) *trace.Entry{
		p.constructorOfRoot, p.constructor, p.unmentionedAPI, p.api, // 1
		p.calledBySetUp,  // 2
		p.handler,        // 3
		p.calledByServer, // 4
		p.hook,           // 5
		p.uncalledValue,  // 6
	} {
		var proposals []Proposal
		for _, fn := range t.program.Functions {
			if fn.Size == 0 || fn.Observes || fn.Init || t.marks[fn.Index].proposed {
				continue
			}
			if e := source(fn); e != nil {
				proposals = t.propose(proposals, e, fn)
			}
		}
		if len(proposals) > 0 {
			return proposals
		}
	}
	return t.handedOut(wiring) // 5
}

func (t *Tracker) propose(proposals []Proposal, e *trace.Entry, fn *link.Function) []Proposal {
	t.marks[fn.Index].proposed = true
	if e.Parent != nil {
		e.Root = e.Parent.Root
	}
	return append(proposals, Proposal{e, fn})
}

type proposer struct {
	*Tracker
	Wiring
}

func request() *trace.Entry { return &trace.Entry{Kind: trace.Request, Repeats: true, Recurs: true} }

func (p *proposer) constructorOfRoot(fn *link.Function) *trace.Entry {
	if !slices.Contains(p.program.Roots, fn.Unit) {
		return nil
	}
	return p.constructor(fn)
}

// constructor takes plain functions before methods, since they make the objects that the methods then use.
func (p *proposer) constructor(fn *link.Function) *trace.Entry {
	if fn.Method {
		return nil
	}
	return p.unmentionedAPI(fn)
}

func (p *proposer) unmentionedAPI(fn *link.Function) *trace.Entry {
	if !p.program.IsOffered(fn) || fn.Mentioned() {
		return nil
	}
	return p.api(fn)
}

// api proposes what a root that is a library exports, and what the packages beneath it export for nobody in sight.
func (p *proposer) api(fn *link.Function) *trace.Entry {
	if !p.program.IsOffered(fn) || !p.owns(fn.Unit.Path) || (fn.Generated() && !fn.Handles) {
		return nil
	}
	wanted := !p.ran(fn) && !fn.Mentioned()
	if slices.Contains(p.program.Roots, fn.Unit) {
		wanted = !p.ran(fn) || (fn.Method && token.IsExported(fn.Decl) && !p.marks[fn.Index].exposed)
	}
	switch {
	case !wanted:
		return nil
	case fn.Handles:
		return request()
	case fn.Reaches(link.Shared), fn.Method && fn.Indirect, !fn.Method && len(fn.Results()) > 0:
		return &trace.Entry{Kind: trace.Exported, Repeats: true, Wires: !fn.Method}
	}
	return nil
}

func (p *proposer) handler(fn *link.Function) *trace.Entry {
	inUse := fn.Live || (fn.Method && fn.Exported && p.Wired(fn.Params()[0].Deref().Name))
	if !fn.Handles || p.Served(fn) || !inUse || !p.owns(fn.Unit.Path) {
		return nil
	}
	// A literal that no trace has made has none of its variables, and only its store calls can be judged.
	if fn.Literal && !p.Escaped(fn) && !fn.Reaches(link.Store) {
		return nil
	}
	return request()
}

// calledByServer proposes a function behind a branch that was folded, or behind a call whose target was not found.
func (p *proposer) calledByServer(fn *link.Function) *trace.Entry {
	if p.Served(fn) || !fn.Reaches(link.Store) || fn.SetsUp {
		return nil
	}
	var found *trace.Entry
	for caller, edge := range fn.Callers() {
		parent := p.marks[caller.Index].served
		if parent == nil || (edge == link.BySignature && (!fn.Live || p.Booted(fn) || p.program.TakesOnlyHandles(fn))) {
			continue
		}
		if edge == link.ByInterface && p.isNeverMade(fn) {
			continue
		}
		guarded := caller.Locking() || parent.Guarded
		if found == nil || (found.Guarded && !guarded) {
			found = inferred(parent)
			found.Guarded = guarded
		}
	}
	return found
}

// isNeverMade reports whether a method's receiver is put in an interface only by constructors that never run.
// An injector's list of providers mentions those, while the wiring that it has generated picks others.
func (p *proposer) isNeverMade(method *link.Function) bool {
	if !method.Method || p.Wired(method.Params()[0].Deref().Name) {
		return false
	}
	asked := map[*link.Function]bool{}
	var mayRun func(fn *link.Function) bool
	mayRun = func(fn *link.Function) bool {
		asked[fn] = true
		for caller, edge := range fn.Callers() {
			calls := edge != link.BySignature && !caller.Init && caller.Live
			if calls && !asked[caller] && mayRun(caller) {
				return true
			}
		}
		return p.ran(fn) || fn.Literal || fn.Method || p.program.IsOffered(fn)
	}
	boxers := p.program.Boxers(method.Params()[0].Deref().Name)
	return len(boxers) > 0 && !slices.ContainsFunc(boxers, mayRun)
}

func inferred(parent *trace.Entry) *trace.Entry {
	e := &trace.Entry{Kind: parent.Kind, Parent: parent, Repeats: parent.Repeats, Recurs: parent.Recurs, Inferred: true}
	if e.Kind == trace.Startup {
		e.Kind = trace.Background
	}
	return e
}

// hook proposes a method that an ORM calls, within the transaction of its own write.
func (p *proposer) hook(fn *link.Function) *trace.Entry {
	if p.Served(fn) || !fn.Reaches(link.Store) || !p.program.IsHook(fn) {
		return nil
	}
	e := request()
	e.Inferred = true
	return e
}

func (p *proposer) calledBySetUp(fn *link.Function) *trace.Entry {
	if p.ran(fn) || fn.Handles || !fn.Reaches(link.Routing|link.Starting) {
		return nil
	}
	if p.Escaped(fn) && p.program.TakesInput(fn) && !fn.Reaches(link.Routing) {
		return nil // rule 6 decides
	}
	for caller, edge := range fn.Callers() {
		if parent := p.marks[caller.Index].booted; parent != nil && edge != link.BySignature {
			return &trace.Entry{Kind: trace.Startup, Parent: parent, Wires: true}
		}
	}
	return nil
}

// uncalledValue takes a function value for serving unless it is shown not to be: it takes
// only a store's handle, as a migration does, or all the calls that could run it are in set-up.
func (p *proposer) uncalledValue(fn *link.Function) *trace.Entry {
	if p.ran(fn) || !p.Escaped(fn) || !fn.Reaches(link.Store|link.Starting) {
		return nil
	}
	setUp := p.program.TakesOnlyHandles(fn) || !fn.Reaches(link.Store)
	for caller, edge := range fn.Callers() {
		setUp = setUp || (edge == link.BySignature && p.Booted(caller))
	}
	switch {
	case setUp:
		return &trace.Entry{Kind: trace.Startup, Wires: true}
	case p.program.TakesInput(fn):
		return request()
	}
	return &trace.Entry{Kind: trace.Background, Recurs: true, Presumed: true}
}

// handedOut proposes the methods that code which has run has put in a library's interfaces.
func (t *Tracker) handedOut(wiring Wiring) (proposals []Proposal) {
	for _, fn := range t.program.Functions {
		if !t.ran(fn) {
			continue
		}
		for method, setsUp := range t.program.HandedOut(fn) {
			if t.ran(method) || t.marks[method.Index].proposed || !method.Reaches(link.Store|link.Routing) {
				continue
			}
			e := request()
			switch m := t.marks[fn.Index]; {
			case setsUp:
				e = &trace.Entry{Kind: trace.Startup, Parent: m.booted, Wires: true, Command: true}
			case m.served != nil:
				e.Parent, e.Inferred = m.served, !wiring.Wired(method.Params()[0].Deref().Name)
			default:
				e.Parent = m.booted
			}
			proposals = t.propose(proposals, e, method)
		}
	}
	return proposals
}
