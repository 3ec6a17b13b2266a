package link

import (
	"maps"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
)

// Reach is a set of things that a function, or anything that it may call, does.
type Reach uint16

// What a function can reach.
const (
	Store    Reach = 1 << iota // a table or a key
	Sync                       // a lock, an atomic or a goroutine
	Routing                    // registers a handler, or serves
	Starting                   // starts a goroutine, registers a listener or a job, or has a worker's loop
	Response                   // answers a request, or passes it on
	Global                     // a package variable that changes
	Write                      // memory that it did not allocate
	Wiring                     // sets a package variable
	Outside                    // I/O
	Spending                   // I/O that hands something out
	Creating                   // I/O that makes something, and fails if that exists
	// Lock and Unlock are set only where the other is missing, so that the caller is left with a lock taken or freed.
	Lock
	Unlock

	// Shared is all that another goroutine could notice.
	Shared = Store | Sync | Routing | Starting | Response | Global | Write
)

// Reaches reports whether f reaches any of the things in a set.
func (f *Function) Reaches(things Reach) bool { return f.reaches&things != 0 }

// Locking reports whether the function's own code takes a lock.
func (f *Function) Locking() bool {
	return slices.ContainsFunc(f.Uses, func(id flow.OperandID) bool {
		c := f.Unit.Callees[id]
		return c != nil && (c.reaches()&Lock != 0 || c.Library.Action == catalog.Locked || (c.Fn != nil && c.Fn.Reaches(Lock)))
	})
}

func (c *Callee) reaches() Reach {
	switch action := c.Library.Action; {
	case c.Fn != nil && c.Declared == nil, c.Kind == flow.Builtin:
		return 0
	case c.Declared != nil, c.Library.Has(catalog.Unread), c.UsesStore():
		return Store
	case action == catalog.Lock:
		return Sync | Lock
	case action == catalog.Unlock:
		return Sync | Unlock
	case action == catalog.Go, action == catalog.Listen, action == catalog.Later, action == catalog.Wait && c.Name != "Wait":
		return Sync | Starting
	case action >= catalog.Access, action > catalog.Lock && action < catalog.Go:
		return Sync
	case action == catalog.Delegate, action >= catalog.Respond && action <= catalog.Unstash:
		return Response
	case action >= catalog.Route:
		return Routing
	case action == catalog.Decode:
		return Write
	case action != catalog.Outside:
		return 0
	case c.Library.Library == nil && catalog.IsSQLMethod(c.Name):
		return Store | Outside // its arguments will tell
	case c.Library.Work >= state.Spends:
		return Outside | Spending
	case c.Library.Work == state.Creates:
		return Outside | Creating
	case c.Kind == flow.Function:
		return Outside
	}
	return 0
}

func (p *Program) ownReach(fn *Function) (reach Reach) {
	if fn.Writes {
		reach |= Write
	}
	if fn.Works {
		reach |= Starting
	}
	if fn.SetsGlobal {
		reach |= Wiring
	}
	if fn.Concurrent {
		reach |= Sync | Starting
	}
	for _, id := range fn.Uses {
		if c := fn.Unit.Callees[id]; c != nil {
			reach |= c.reaches()
		} else if p.mutated[fn.Unit.Operands[id].Text] {
			reach |= Global
		}
	}
	return reach
}

const balance = Lock | Unlock

// spreadReach passes what each function reaches on to its callers. Code that only logs passes on nothing.
func (g *grapher) spreadReach() {
	settled := map[*node]bool{}
	for _, fn := range g.Functions {
		fn.settleLocks(settled)
	}
	pending := slices.Collect(maps.Values(g.hubs))
	for _, fn := range g.Functions {
		pending = append(pending, &fn.node)
	}
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		passed := n.reaches &^ balance
		if n.vague {
			continue
		}
		if n.fn != nil && n.fn.Observes {
			if n.fn.Observes = passed&Store == 0; n.fn.Observes {
				continue
			}
		}
		for _, caller := range n.callers {
			if caller.reaches|passed != caller.reaches {
				caller.reaches, pending = caller.reaches|passed, append(pending, caller)
			}
		}
	}
}

// settleLocks works out whether a node leaves a lock taken or freed. One that does both is balanced,
// unless it returns a function, which is then the release.
func (n *node) settleLocks(settled map[*node]bool) Reach {
	if settled[n] || n.bySignature {
		return n.reaches & balance
	}
	settled[n] = true
	for _, callee := range n.calls {
		n.reaches |= callee.settleLocks(settled)
	}
	if n.reaches&balance == balance && n.fn != nil && !n.fn.ReturnsFunction() {
		n.reaches &^= balance
	}
	return n.reaches & balance
}

// ReturnsFunction reports whether one of the function's results is a function.
func (f *Function) ReturnsFunction() bool {
	return slices.ContainsFunc(f.Results(), func(t *flow.Type) bool { return t.Kind == flow.Signature })
}
