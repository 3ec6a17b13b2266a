package window

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Rebuild is a value in memory that is emptied, and refilled in a later step.
type Rebuild struct{ Clear, Refill *trace.Event }

// RebuildOf reports whether a write empties something in memory that later writes fill again.
func RebuildOf(t *trace.Trace, clear *trace.Event) (Rebuild, bool) {
	if clear.Resource.Store != state.Memory || (!empties(clear) && !sweeps(t, clear)) {
		return Rebuild{}, false
	}
	r := Rebuild{Clear: clear}
	for _, e := range t.Following(clear) {
		if e.Kind != trace.Write || e.Resource.Store != state.Memory || !t.Meet(t.Succeeding(e.Guard), clear.Guard) {
			continue
		}
		if e.Call.Func == clear.Call.Func && e.Call != clear.Call {
			break // another run of the same function
		}
		if (r.Refill == nil || trace.Common(clear, e) == trace.Common(clear, r.Refill)) && refills(clear, e) {
			r.Refill = e
		}
	}
	return r, r.Refill != nil && t.Together(clear, r.Refill) && !lazily(t, r)
}

func empties(e *trace.Event) bool {
	kind := e.Type().Kind
	return !e.Fresh() && !e.InOnce() && (e.Verb == state.Clear || e.Verb == state.Set && e.Blank && !e.Element() && (e.Publishes() || kind == flow.Slice || kind == flow.Map))
}

// sweeps reports whether a delete is made for every key of the map that its loop walks.
func sweeps(t *trace.Trace, e *trace.Event) bool {
	if e.Verb != state.Delete || e.Loop == nil || e.Fresh() {
		return false
	}
	return slices.ContainsFunc(t.Before(e), func(walk *trace.Event) bool { return e.Key.From(walk) }) && e.EveryRound()
}

func refills(clear, e *trace.Event) bool {
	call := trace.Common(clear, e)
	bulk := e.Loop != nil && e.Loop != clear.Loop && e.Loop.Call.Depth >= call.Depth
	grows := e.Fills(clear) && !clear.Value.IsZero() && e.Verb != state.Delete && e.Verb != state.Add || e.Overlaps(clear) && e.Value.Appends()
	grows = grows || clear.Verb == state.Delete && e.Verb == state.Set && e.Overlaps(clear) && e.Element()
	return grows && (bulk || e.Many) && call.Distance(clear) <= maxReach && call.Distance(e) <= 2*maxReach
}

// lazily reports whether the clear only happens while the value, or a flag beside it, says "not built yet".
func lazily(t *trace.Trace, r Rebuild) bool {
	if r.Clear.Verb == state.Delete {
		return false
	}
	return slices.ContainsFunc(t.Events[max(0, r.Clear.Index-64):r.Clear.Index], func(e *trace.Event) bool {
		return e.Kind == trace.Read && e.Sibling(r.Clear) && (e.Overlaps(r.Clear) || e.Atomic) && t.Decides(e, r.Clear)
	})
}

// maxReach is how many calls deep a clear may lie beneath the function that also refills.
const maxReach = 3
