package window

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/effects"
	"github.com/racevet/racevet/internal/flow"
)

// Rebuild is a store that is emptied, and refilled in a later step.
type Rebuild struct{ Clear, Refill *effects.Event }

// RebuildOf reports whether a write empties something that later writes fill again, with no transaction around them.
func RebuildOf(t *effects.Trace, clear *effects.Event) (Rebuild, bool) {
	if !empties(clear) && !sweeps(t, clear) {
		return Rebuild{}, false
	}
	r := Rebuild{Clear: clear}
	for _, e := range t.Following(clear) {
		if e.Kind != effects.Write || clear.Resource.Store != catalog.Memory && (e.Actor != clear.Actor || e.Resource != clear.Resource) || e.Resource.Store != clear.Resource.Store || !t.Meet(t.Succeeding(e.Guard), clear.Guard) {
			continue
		}
		if e.Call.Func == clear.Call.Func && e.Call != clear.Call && clear.Resource.Store == catalog.Memory {
			break // another run of the same function
		}
		if e.Resource == clear.Resource && (e.Verb == catalog.Rename || e.Tx != nil && e.Tx == clear.Tx && refills(clear, e)) {
			return r, false
		}
		if (r.Refill == nil || effects.Common(clear, e) == effects.Common(clear, r.Refill)) && refills(clear, e) {
			r.Refill = e
		}
	}
	return r, r.Refill != nil && t.Together(clear, r.Refill) && !lazily(t, r)
}

func empties(e *effects.Event) bool {
	switch e.Resource.Store {
	case catalog.Keys:
		return e.Verb == catalog.Delete && e.Part == nil && !e.Atomic && e.Resource.Name != effects.AnyKey
	case catalog.Table:
		return e.Verb == catalog.Delete && !e.Partial && !slices.ContainsFunc(e.Where, func(p effects.Predicate) bool { return p.Op != "=" })
	}
	kind := e.Type().Kind
	return !e.Fresh() && !e.InOnce() && (e.Verb == catalog.Clear || e.Verb == catalog.Set && e.Blank && !e.Element() && (e.Publishes() || kind == flow.Slice || kind == flow.Map))
}

// sweeps reports whether a delete is made for every key of the map that its loop walks.
func sweeps(t *effects.Trace, e *effects.Event) bool {
	if e.Verb != catalog.Delete || e.Resource.Store != catalog.Memory || e.Loop == nil || e.Fresh() {
		return false
	}
	return slices.ContainsFunc(t.Before(e), func(walk *effects.Event) bool { return e.Key.From(walk) }) && e.EveryRound()
}

func refills(clear, e *effects.Event) bool {
	call := effects.Common(clear, e)
	bulk := e.Loop != nil && e.Loop != clear.Loop && e.Loop.Call.Depth >= call.Depth
	switch clear.Resource.Store {
	case catalog.Keys:
		return e.Resource == clear.Resource && (effects.Same(clear.Key, e.Key) || SameKey(clear, e) && (e.Verb == catalog.Insert || e.Part != nil)) && !e.Atomic && (e.Verb == catalog.Insert || e.Verb == catalog.Set && (e.Part != nil || !e.Value.IsZero()))
	case catalog.Table:
		return e.Resource == clear.Resource && e.Verb == catalog.Insert && (len(clear.Where) == 0 || (bulk || e.Many) &&
			!slices.ContainsFunc(clear.Where, func(p effects.Predicate) bool {
				set, ok := e.Set(p.Column)
				return !ok || effects.Differ(set.Value, p.Value)
			}))
	}
	grows := e.Fills(clear) && !clear.Value.IsZero() && e.Verb != catalog.Delete && e.Verb != catalog.Add || e.Overlaps(clear) && e.Value.Appends()
	grows = grows || clear.Verb == catalog.Delete && e.Verb == catalog.Set && e.Overlaps(clear) && e.Element()
	return grows && (bulk || e.Many) && call.Distance(clear) <= maxReach && call.Distance(e) <= 2*maxReach
}

// lazily reports whether the clear only happens while the value, or a flag beside it, says "not built yet".
func lazily(t *effects.Trace, r Rebuild) bool {
	if r.Clear.Resource.Store != catalog.Memory || r.Clear.Verb == catalog.Delete {
		return false
	}
	return slices.ContainsFunc(t.Events[max(0, r.Clear.Index-64):r.Clear.Index], func(e *effects.Event) bool {
		return e.Kind == effects.Read && e.Sibling(r.Clear) && (e.Overlaps(r.Clear) || e.Atomic) && t.Decides(e, r.Clear)
	})
}
