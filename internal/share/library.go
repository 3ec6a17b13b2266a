package share

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// A library's callers are out of sight, and most of its types are for one goroutine. But a type that
// guards a field with a lock or an atomic promises that several may use it.

// promisesConcurrency reports whether a library invites several callers to run e at once.
func (p *Index) promisesConcurrency(e *trace.Event) bool {
	if e.Atomic || slices.ContainsFunc(e.Within, (*trace.Event).Excludes) {
		return p.Synchronized(e)
	}
	return token.IsExported(trace.Outermost(e).Func.Decl) && p.Synchronized(e) && p.forgetsLock(e)
}

// forgetsLock reports whether e lacks an exclusive lock that other functions take for the same location.
func (p *Index) forgetsLock(e *trace.Event) bool {
	others := slices.DeleteFunc(slices.Clone(p.Accesses(e.Resource)), func(other *trace.Event) bool { return other.Call.Func == e.Call.Func })
	writesUnderLock := func(other *trace.Event) bool {
		return other.Kind == trace.Write && slices.ContainsFunc(other.Within, (*trace.Event).Excludes)
	}
	isBare := func(other *trace.Event) bool { return !other.Locked() && !other.Fresh() }
	return slices.ContainsFunc(others, writesUnderLock) || (!e.Locked() && e.Call.Parent == nil && !slices.ContainsFunc(others, isBare))
}

// Synchronized reports whether the program treats e's location as shared: it is an atomic, or at
// least half of the functions that touch it always hold a lock beside it.
func (p *Index) Synchronized(e *trace.Event) bool {
	return e.Atomic || lockedBeside(e) || p.guarded.Get(e.Resource, func() bool {
		all, bare := map[*flow.Func]bool{}, map[*flow.Func]bool{}
		for _, access := range p.Accesses(e.Resource) {
			if access.Call.Entry.Kind == trace.Startup || access.Fresh() {
				continue
			}
			if all[access.Call.Func] = true; !lockedBeside(access) && !lockedAbove(access) {
				bare[access.Call.Func] = true
			}
		}
		return len(all) > 0 && 2*len(bare) <= len(all)
	})
}

// EverLocked reports whether some write of e's location holds a mutex of its object, or of one that leads to it.
func (p *Index) EverLocked(e *trace.Event) bool {
	return slices.ContainsFunc(p.Accesses(e.Resource), func(other *trace.Event) bool {
		return other.Kind == trace.Write && !other.Fresh() && (lockedBeside(other) || lockedAbove(other))
	})
}

// lockedBeside reports whether e holds a mutex of the same struct, or the same package, as its location.
func lockedBeside(e *trace.Event) bool {
	return slices.ContainsFunc(e.Within, func(lock *trace.Event) bool { return lock.Kind == trace.Lock && lock.Sibling(e) })
}

// lockedAbove reports whether e holds a mutex of an object through which its location is reached.
func lockedAbove(e *trace.Event) bool {
	return slices.ContainsFunc(e.Within, func(lock *trace.Event) bool {
		return lock.Kind == trace.Lock && lock.Named != nil && e.Target.Inside(lock.Named.Root)
	})
}
