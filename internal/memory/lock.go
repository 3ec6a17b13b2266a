package memory

import (
	"slices"

	"github.com/racevet/racevet/internal/trace"
)

// Spanning lists the locks that keep others away from a's location, from a until b.
func Spanning(t *trace.Trace, a, b *trace.Event) []*trace.Event {
	return slices.DeleteFunc(trace.Spanning(a, b), func(lock *trace.Event) bool { return !covers(lock, a) || isGivenUp(t, lock, a, b) })
}

// covers reports whether all who touch e's location take the same one of a keyed lock's mutexes.
// A lock per user protects neither seats[show] nor a total for all users.
func covers(lock, e *trace.Event) bool {
	if lock.Key == nil || lock.Key.Source != trace.FromInput {
		return true
	}
	if e.Element() {
		return !trace.Differ(lock.Key, e.Key)
	}
	for at := range e.Target.Path() {
		if at.Item || at.Supposed != "" {
			return true // the key may well be what has picked the object
		}
	}
	return e.Target.Owner != nil && !e.Target.Owner.Wires
}

// isGivenUp reports whether a sync.Cond lets go of the lock between two events, with no loop that goes back to the first.
func isGivenUp(t *trace.Trace, lock, a, b *trace.Event) bool {
	return a.Index < b.Index && slices.ContainsFunc(t.Events[a.Index:b.Index], func(wait *trace.Event) bool {
		if wait.Releases != lock || !t.Together(a, wait) {
			return false
		}
		if wait.Loop == nil {
			return t.Together(wait, b)
		}
		return !a.Loop.Within(wait.Loop) && t.Meet(wait.Loop.Guard, b.Guard)
	})
}
