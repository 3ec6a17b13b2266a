package share

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Contended reports whether two goroutines can run e at once on the same data. Tables and keys are
// common to all replicas; for memory it takes evidence that the object is shared.
func (p *Index) Contended(e *trace.Event) bool {
	entry := e.Call.Entry
	if e.Resource.Store != state.Memory || !entry.Concurrent() {
		return p.Serves(e)
	}
	o := e.OuterObject()
	if o == nil {
		return false
	}
	if e.Actor != nil {
		return false // the goroutine has a trace of its own
	}
	for at := entry; at != nil && at != o.Owner; at = at.Parent {
		perObject := at.Parent == o.Owner && at.Loop != nil && o.Loop.Within(at.Loop)
		if at.Kind == trace.Exported && entry.Kind == trace.Exported {
			return p.Synchronized(e) && (e.Atomic || slices.ContainsFunc(e.Within, (*trace.Event).Excludes) || token.IsExported(trace.Outermost(e).Func.Decl) && p.writtenUnderLock(e))
		}
		if at.Kind != trace.Exported && (at.Repeats && !perObject || at.Recurs && at != entry) {
			return true
		}
	}
	return false
}

// Synchronized reports whether the program treats e's location as shared: it is an atomic, or most
// functions that touch it hold a lock beside it.
func (p *Index) Synchronized(e *trace.Event) bool {
	return e.Atomic || lockedBeside(e) || p.guarded.Get(e.Resource, func() bool {
		locked := map[*flow.Func]bool{}
		for _, access := range p.Accesses(e.Resource) {
			if all, seen := locked[access.Call.Func]; access.Call.Entry.Kind != trace.Startup && !access.Fresh() && (all || !seen) {
				locked[access.Call.Func] = slices.ContainsFunc(access.Within, func(lock *trace.Event) bool {
					return lock.Kind == trace.Lock && !lock.Assumed && lock.Named != nil && (lock.Sibling(access) || access.Target.Inside(lock.Named.Root))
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

func lockedBeside(e *trace.Event) bool {
	return slices.ContainsFunc(e.Within, func(lock *trace.Event) bool { return lock.Kind == trace.Lock && !lock.Assumed && lock.Sibling(e) })
}

func (p *Index) writtenUnderLock(e *trace.Event) bool {
	return slices.ContainsFunc(p.Accesses(e.Resource), func(other *trace.Event) bool {
		return other.Kind == trace.Write && other.Call.Func != e.Call.Func && slices.ContainsFunc(other.Within, (*trace.Event).Excludes)
	}) || !e.Locked() && e.Call.Parent == nil && !slices.ContainsFunc(p.Accesses(e.Resource), func(other *trace.Event) bool {
		return other.Call.Func != e.Call.Func && !other.Locked() && !other.Fresh()
	})
}

// Meet reports whether two events, of any traces, can run at the same time on the same data.
func (p *Index) Meet(a, b *trace.Event) bool {
	x, y := a.Call.Entry, b.Call.Entry
	switch {
	case !y.Concurrent():
		return false
	case a.Resource.Store != state.Memory:
		return p.Serves(a)
	case a.AtStartup(), x.Root != y.Root && x.Root != "" && y.Root != "":
		return false
	case x == y:
		return p.Contended(a)
	case !x.Concurrent() || a.OuterObject() == nil || b.OuterObject() == nil:
		return false
	case p.Synchronized(a) && (a.Atomic || lockedBeside(a) || lockedBeside(b)):
		return true
	}
	lasting := func(e *trace.Event) bool { return e.OuterObject().Owner == nil || e.OuterObject().Owner.Wires }
	return proven(x) && proven(y) && lasting(a) && lasting(b)
}

// HasIdentity reports whether two of v would not be interchangeable: it holds a lock, a channel or a connection.
func (p *Index) HasIdentity(v *trace.Term) bool {
	if v == nil {
		return false
	}
	t := v.Type.Deref()
	if v.Op == trace.OpAddr {
		t = v.Place.Type
	}
	return p.program.IsStateful(t)
}

// proven reports whether the code shows that the entry runs beside others, where callers and callbacks only may.
func proven(e *trace.Entry) bool {
	if e.Detached {
		return proven(e.Parent)
	}
	return e.Kind == trace.Request || e.Kind == trace.Background && (e.Spawn != nil || e.Recurs)
}

// IsStateful is HasIdentity for every value of a type.
func (p *Index) IsStateful(t *flow.Type) bool { return p.program.IsStateful(t) }
