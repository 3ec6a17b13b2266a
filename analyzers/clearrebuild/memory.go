package clearrebuild

import (
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
	"github.com/racevet/racevet/internal/window"
)

// inMemory finds the maps, slices and objects that a reader can find empty.
func inMemory(p *engine.Program) []finding.Finding {
	var rebuilds []window.Rebuild
	rebuilt := map[trace.Resource]bool{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Write) {
			if r, ok := window.RebuildOf(t, e); ok {
				rebuilds, rebuilt[e.Resource] = append(rebuilds, r), true
			}
		}
	}
	readers := map[trace.Resource][]*trace.Event{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Read) {
			if rebuilt[e.Resource] && believes(t, e) {
				readers[e.Resource] = append(readers[e.Resource], e)
			}
		}
	}
	var findings []finding.Finding
	for _, r := range rebuilds {
		candidates := readers[r.Clear.Resource]
		if slices.ContainsFunc(candidates, func(reader *trace.Event) bool { return shielded(r, reader) && !within(r, reader) }) {
			continue // the lock is the readers' own; one that forgets it has a plain data race
		}
		if i := slices.IndexFunc(candidates, func(reader *trace.Event) bool { return sees(p, r, reader) }); i >= 0 {
			findings = append(findings, describe(r.Clear, r.Refill, candidates[i]))
		}
	}
	return findings
}

// believes reports whether a read takes what it finds for the answer, rather than fill in a miss or belong to a write.
func believes(t *trace.Trace, read *trace.Event) bool {
	return !slices.ContainsFunc(t.After(read), func(e *trace.Event) bool {
		if e.Kind != trace.Write {
			return false
		}
		if (e.Call == read.Call && !read.Element()) || e.Call.Parent == read.Call {
			return true
		}
		return (e.Verb == state.Set || e.Verb == state.Claim || e.Verb == state.Insert) &&
			slices.ContainsFunc(t.Before(e), func(guard *trace.Event) bool { return guard.Index >= read.Index && t.Decides(guard, e) })
	})
}

// within reports whether a read is part of the rebuild itself, in any trace.
func within(r window.Rebuild, reader *trace.Event) bool {
	rebuilder := trace.Common(r.Clear, r.Refill).Func
	for call := reader.Call; call != nil; call = call.Parent {
		if call.Func == rebuilder {
			return true
		}
	}
	return false
}

func shielded(r window.Rebuild, reader *trace.Event) bool {
	return slices.ContainsFunc(trace.Spanning(r.Clear, r.Refill), reader.HoldsLike)
}

func sees(p *engine.Program, r window.Rebuild, reader *trace.Event) bool {
	return p.Meet(r.Clear, reader) && !within(r, reader) && !shielded(r, reader)
}
