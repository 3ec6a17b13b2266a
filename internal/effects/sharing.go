package effects

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// outerObject is the object from before the trace through which e's target is reached, or nil.
func (e *Event) outerObject() *object {
	for c, depth := e.target, 0; c != nil && depth < 16; c, depth = c.up(), depth+1 {
		if c.outside {
			return c.object
		}
	}
	return nil
}

// Contended reports whether two goroutines can run e at once on the same data. Tables and keys are
// common to all replicas; for memory it takes evidence that the object is shared.
func (p *Program) Contended(e *Event) bool {
	entry := e.Call.Entry
	if e.Resource.Store != catalog.Memory || !entry.Concurrent() {
		return entry.Concurrent() && !e.AtStartup()
	}
	o := e.outerObject()
	if o == nil {
		return false
	}
	if e.Actor != nil {
		return false // the goroutine has a trace of its own
	}
	for at := entry; at != nil && at != o.owner; at = at.Parent {
		perObject := at.Parent == o.owner && at.loop != nil && o.loop.within(at.loop)
		if at.Kind == Exported && entry.Kind == Exported {
			return p.Synchronized(e) && (e.Atomic || slices.ContainsFunc(e.Within, (*Event).Excludes) || token.IsExported(Outermost(e).Func.Decl) && p.writtenUnderLock(e))
		}
		if at.Kind != Exported && (at.repeats && !perObject || at.recurs && at != entry) {
			return true
		}
	}
	return false
}

func (l *Loop) within(outer *Loop) bool {
	for ; l != nil; l = l.Parent {
		if l == outer {
			return true
		}
	}
	return false
}

// Synchronized reports whether the program treats e's location as shared: it is an atomic, or most
// functions that touch it hold a lock beside it.
func (p *Program) Synchronized(e *Event) bool {
	return e.Atomic || e.lockedBeside() || p.guarded.get(e.Resource, func() bool {
		locked := map[*flow.Func]bool{}
		for _, access := range p.Accesses(e.Resource) {
			if all, seen := locked[access.Call.Func]; access.Call.Entry.Kind != Startup && !access.Fresh() && (all || !seen) {
				locked[access.Call.Func] = slices.ContainsFunc(access.Within, func(lock *Event) bool {
					return lock.Kind == Lock && !lock.Assumed && lock.place != nil && (lock.Sibling(access) || access.target.inside(lock.place.root))
				})
			}
		}
		balance := 0
		for _, all := range locked {
			if balance--; all {
				balance += 2
			}
		}
		return balance >= 0 && len(locked) > 0
	})
}

func (e *Event) lockedBeside() bool {
	return slices.ContainsFunc(e.Within, func(lock *Event) bool { return lock.Kind == Lock && !lock.Assumed && lock.Sibling(e) })
}

func (p *Program) writtenUnderLock(e *Event) bool {
	return slices.ContainsFunc(p.Accesses(e.Resource), func(other *Event) bool {
		return other.Kind == Write && other.Call.Func != e.Call.Func && slices.ContainsFunc(other.Within, (*Event).Excludes)
	}) || !e.Locked() && e.Call.Parent == nil && !slices.ContainsFunc(p.Accesses(e.Resource), func(other *Event) bool {
		return other.Call.Func != e.Call.Func && !other.Locked() && !other.Fresh()
	})
}

// Meet reports whether two events, of any traces, can run at the same time on the same data.
func (p *Program) Meet(a, b *Event) bool {
	x, y := a.Call.Entry, b.Call.Entry
	switch {
	case !y.Concurrent():
		return false
	case a.Resource.Store != catalog.Memory:
		return x.Concurrent() && !a.AtStartup()
	case a.AtStartup():
		return false
	case x == y:
		return p.Contended(a)
	case !x.Concurrent() || a.outerObject() == nil || b.outerObject() == nil:
		return false
	case p.Synchronized(a) && (a.Atomic || a.lockedBeside() || b.lockedBeside()):
		return true
	}
	lasting := func(e *Event) bool { return e.outerObject().owner == nil || e.outerObject().owner.wires }
	return x.proven() && y.proven() && lasting(a) && lasting(b)
}

// HasIdentity reports whether two of v would not be interchangeable: it holds a lock, a channel or a connection.
func (p *Program) HasIdentity(v *Value) bool {
	if v == nil {
		return false
	}
	t := v.typ.Deref()
	if v.op == opAddr {
		t = v.cell.typ
	}
	return p.IsStateful(t)
}

// IsStateful is HasIdentity for every value of a type.
func (p *Program) IsStateful(t *flow.Type) bool {
	if t = t.Deref(); t.Kind == flow.Chan || t.Package() == "sync" || t.Package() == "sync/atomic" || slices.Contains(catalog.Stateful, t.Base()) && p.decls[t.Name] == nil {
		return true
	}
	d := p.decls[t.Name]
	return d != nil && (d.Synced || slices.ContainsFunc(d.Fields, func(f flow.Field) bool { return f.Type.Kind == flow.Chan }) ||
		slices.ContainsFunc(d.Methods, func(m flow.Method) bool { return m.Name == "Close" }))
}

// proven reports whether the code shows that the entry runs beside others, where callers and callbacks only may.
func (e *Entry) proven() bool {
	if e.detached {
		return e.Parent.proven()
	}
	return e.Kind == Request || e.Kind == Background && (e.spawn != nil || e.recurs)
}
