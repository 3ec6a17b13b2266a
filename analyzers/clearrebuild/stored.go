package clearrebuild

import (
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
	"github.com/racevet/racevet/internal/window"
)

// storedRebuild is a table or a key that is emptied, and refilled in a later step.
type storedRebuild struct{ emptying, refill *trace.Event }

// inStores finds the tables and keys that a reader can find empty.
func inStores(p *engine.Program) []finding.Finding {
	var rebuilds []storedRebuild
	rebuilt := map[trace.Resource]bool{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Write) {
			if refill := refillOf(t, e); refill != nil {
				rebuilds, rebuilt[e.Resource] = append(rebuilds, storedRebuild{e, refill}), true
			}
		}
	}
	readers := map[trace.Resource][]*trace.Event{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Read) {
			if rebuilt[e.Resource] && !readsThrough(t, e) {
				readers[e.Resource] = append(readers[e.Resource], e)
			}
		}
	}
	var findings []finding.Finding
	for _, r := range rebuilds {
		candidates := readers[r.emptying.Resource]
		if i := slices.IndexFunc(candidates, func(reader *trace.Event) bool { return r.openTo(p, reader) }); i >= 0 {
			findings = append(findings, describe(r.emptying, r.refill, candidates[i]))
		}
	}
	return findings
}

func refillOf(t *trace.Trace, emptying *trace.Event) (refill *trace.Event) {
	if !emptiesStore(emptying) {
		return nil
	}
	for _, e := range t.After(emptying) {
		if e.Kind != trace.Write || e.Actor != emptying.Actor || !t.Meet(t.Succeeding(e.Guard), emptying.Guard) {
			continue
		}
		if e.Verb == state.Rename || (e.Tx != nil && e.Tx == emptying.Tx && putsBack(emptying, e)) {
			return nil
		}
		if (refill == nil || trace.Common(emptying, e) == trace.Common(emptying, refill)) && putsBack(emptying, e) {
			refill = e
		}
	}
	return refill
}

func emptiesStore(e *trace.Event) bool {
	switch {
	case e.Verb != state.Delete:
		return false
	case e.Resource.Store == state.Keys:
		return e.Part == nil && !e.Atomic && e.Resource.Name != trace.AnyKey
	case e.Resource.Store != state.Table || (e.Tx == nil && e.MayBeInTx()):
		return false
	}
	return !e.Partial && !slices.ContainsFunc(e.Where, func(p trace.Predicate) bool { return p.Op != "=" })
}

func putsBack(emptying, e *trace.Event) bool {
	if emptying.Resource.Store == state.Keys {
		member := e.Verb == state.Insert || (e.Verb == state.Set && e.Part != nil)
		whole := e.Verb == state.Set && !e.Value.IsZero()
		return !e.Atomic && ((member && window.SameKey(emptying, e)) || (whole && trace.Same(emptying.Key, e.Key)))
	}
	bulk := e.Many || (e.Loop != nil && e.Loop != emptying.Loop && e.Loop.Call.Depth >= trace.Common(emptying, e).Depth)
	elsewhere := slices.ContainsFunc(emptying.Where, func(p trace.Predicate) bool {
		set, ok := e.Set(p.Column)
		return !ok || trace.Differ(set.Value, p.Value)
	})
	return e.Verb == state.Insert && (len(emptying.Where) == 0 || bulk) && !elsewhere
}

func readsThrough(t *trace.Trace, read *trace.Event) bool {
	return read.Resource.Store == state.Keys && slices.ContainsFunc(t.After(read), func(e *trace.Event) bool {
		return (e.Verb == state.Set || e.Verb == state.Claim || e.Verb == state.Insert) &&
			slices.ContainsFunc(t.Before(e), func(guard *trace.Event) bool { return guard.Index >= read.Index && t.Decides(guard, e) })
	})
}

func (r storedRebuild) openTo(p *engine.Program, reader *trace.Event) bool {
	rebuilder := trace.Common(r.emptying, r.refill).Func
	for call := reader.Call; call != nil; call = call.Parent {
		if call.Func == rebuilder && reader.Index > r.emptying.Index {
			return false
		}
	}
	// Replicas start while others serve, and Redis is common to them all.
	starting := r.emptying.Resource.Store == state.Keys && reader.Call.Entry.Concurrent()
	return (starting || p.Meet(r.emptying, reader)) && !slices.ContainsFunc(trace.Spanning(r.emptying, r.refill), reader.HoldsLike)
}
