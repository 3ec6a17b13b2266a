package slotleak

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/trace"
)

// handedOn holds where call starts a goroutine that can release. That owns what was taken, however call ends.
func (s *slot) handedOn(call *trace.Call) cond.Cond {
	t, handed := s.t, cond.False
	for _, e := range t.Events[max(s.take.Index+1, call.First):call.End] {
		if !slices.ContainsFunc(s.workers, func(spawn *trace.Event) bool { return starts(e, spawn) }) {
			continue
		}
		started := e.Guard
		if helper := e.Call; helper != call && helper.First > s.take.Index {
			started = t.Or(started, t.Succeeds(helper)) // The helper knows whether one is needed. [starter]
		}
		handed = t.Or(handed, s.allowed(started, call))
	}
	return handed
}

// findWorkers lists the go statements, of any trace, whose goroutines release. That may show in no trace but their own. [longworker]
func (s *slot) findWorkers() (spawns []*trace.Event) {
	for _, e := range s.p.Accesses(s.take.Resource) {
		if spawn := cmp.Or(e.Actor, e.Call.Entry.Spawn); spawn != nil && s.take.undoes(e) {
			spawns = append(spawns, spawn)
		}
	}
	return spawns
}

// starts reports whether e is the same go statement as spawn, or a call that leads to it, and that the trace did not follow. [unfollowed]
func starts(e, spawn *trace.Event) bool {
	if e.Kind != trace.Outside {
		return e.Kind == trace.Spawn && e.Instr == spawn.Instr
	}
	return slices.ContainsFunc(slices.Collect(spawn.Calls()), func(call *trace.Call) bool { return call.Func.Decl == e.Label })
}

// heirs lists the calls with which those goroutines begin that the trace has seen to release.
func (s *slot) heirs() (calls []*trace.Call) {
	for _, m := range s.releases {
		if m.Actor == nil {
			continue
		}
		call := m.Call
		for call.Parent != nil && call.Parent != m.Actor.Call {
			call = call.Parent
		}
		if call.Parent != nil && !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	return calls
}
