package effects

import (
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
		return entry.Concurrent()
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
			return p.synchronized(e)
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

// synchronized reports whether the program treats e's location as shared, by an atomic or by a lock beside it.
func (p *Program) synchronized(e *Event) bool {
	return e.Atomic || slices.ContainsFunc(p.Accesses(e.Resource), func(access *Event) bool {
		return slices.ContainsFunc(access.Within, func(lock *Event) bool { return lock.Kind == Lock && lock.Sibling(access) })
	})
}

// Meet reports whether two events, of any traces, can run at the same time on the same data.
func (p *Program) Meet(a, b *Event) bool {
	x, y := a.Call.Entry, b.Call.Entry
	switch {
	case !y.Concurrent():
		return false
	case a.Resource.Store != catalog.Memory:
		return x.Concurrent()
	case x == y:
		return p.Contended(a)
	case !x.Concurrent() || a.outerObject() == nil || b.outerObject() == nil:
		return false
	case p.synchronized(a):
		return true
	}
	lasting := func(e *Event) bool { return e.outerObject().owner == nil || e.outerObject().owner.wires }
	return x.Kind != Exported && y.Kind != Exported && lasting(a) && lasting(b)
}

// HasIdentity reports whether two of v would not be interchangeable: it holds a lock, a channel or a connection.
func (p *Program) HasIdentity(v *Value) bool {
	if v == nil {
		return false
	}
	t := v.typ.Deref()
	if v.op == opAddr {
		t = v.cell.typ.Deref()
	}
	if t.Kind == flow.Chan || t.Package() == "sync" || t.Package() == "sync/atomic" || slices.Contains(catalog.Stateful, t.Base()) && p.decls[t.Name] == nil {
		return true
	}
	d := p.decls[t.Name]
	return d != nil && (d.Synced || slices.ContainsFunc(d.Fields, func(f flow.Field) bool { return f.Type.Kind == flow.Chan }) ||
		slices.ContainsFunc(d.Methods, func(m flow.Method) bool { return m.Name == "Close" }))
}
