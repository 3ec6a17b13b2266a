package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Most of what a request does is to read, and a read can be part of a race only if the trace also writes
// what it has read. A finished trace keeps conditions and values only where a rule can ask about them.
// Of any other read it keeps the fact, since that makes the entry a reader in the eyes of other traces.

// returned is a call that has had effects, with the values that it was given and gave.
type returned struct {
	call   *trace.Call
	args   []*Value
	result *Value
}

// pruner knows what one trace writes.
type pruner struct {
	*Machine
	written map[trace.Resource]bool
	// objects holds the objects in memory that it writes.
	objects map[*object]bool
	cells   map[*trace.Location]*Cell
	// excess holds the events of which the trace has enough like them.
	excess map[*trace.Event]bool
}

// maxRepeats is how often one trace records one instruction's read of memory, or keeps the conditions of its use of a mutex.
const maxRepeats = 8

// prune drops what no rule can ask about, and copies the rest into the trace.
func (m *Machine) prune() {
	p := pruner{m, map[trace.Resource]bool{}, map[*object]bool{}, map[*trace.Location]*Cell{}, map[*trace.Event]bool{}}
	repeats := map[*flow.Instr]int{}
	acts := make([]int, len(m.Events)+1) // acts[i] counts those before event i
	for i, e := range m.Events {
		acts[i+1] = acts[i]
		if isAct(e) {
			acts[i+1]++
			p.written[e.Resource] = e.Resource.Name != ""
		} else if e.Resource.Store == state.Memory && (e.Kind == trace.Read || e.Hold != nil) {
			if repeats[e.Instr]++; repeats[e.Instr] > maxRepeats {
				p.excess[e] = true
			}
		}
	}
	p.thinOutsideWork(acts)
	for _, c := range m.located {
		p.cells[c.location] = c
		if p.written[trace.Resource{Store: state.Memory, Name: c.Site().class}] {
			p.objects[c.object] = true
		}
	}
	for _, r := range m.returned {
		if m.Entry.Solo || acts[r.call.End] > acts[r.call.First] {
			m.keepCall(r)
		} else {
			r.call.Exits, r.call.Guard = nil, cond.True
		}
	}
	p.notePresets()
	p.dropEvents()
}

// maxErrands is the number of calls of a library that a trace keeps from a function which has no act.
const maxErrands = 4

// thinOutsideWork marks as excess the outside work that says nothing new. To its caller, a function with no act is one
// slow step that can fail, however many files it opens. Work that lasts is always kept.
func (p pruner) thinOutsideWork(acts []int) {
	errands := map[*trace.Call]int{}
	hasActs := func(call *trace.Call) bool { return call == nil || acts[call.End] > acts[call.First] }
	for e := range p.Trace.Each(trace.Outside) {
		if e.Part != nil || hasActs(e.Call) {
			continue
		}
		errand := e.Call
		for !hasActs(errand.Parent) {
			errand = errand.Parent
		}
		if errands[errand]++; errands[errand] > maxErrands && !e.Lasts() {
			p.excess[e] = true
		}
	}
}

// isAct reports whether a rule may ask about e for its own sake.
func isAct(e *trace.Event) bool {
	switch e.Kind {
	case trace.Lock:
		return e.Once || e.Distributed
	case trace.Outside:
		return e.Deferral != nil
	}
	return e.Kind == trace.Write && (e.Resource.Store != state.Memory || !e.AtStartup() || e.Deferral != nil)
}

func (m *Machine) keepCall(r returned) {
	r.call.Result = m.outline(r.result, outlineDepth)
	if r.result != nil {
		r.call.Returns = m.returnedOrigins(r.result)
	}
	for _, arg := range r.args {
		if arg.Type.Kind == flow.String {
			r.call.Texts = append(r.call.Texts, m.Term(arg))
		}
	}
	m.Calls = append(m.Calls, r.call)
}

// returnedOrigins lists the reads from which a result, or what it points to, derives.
func (m *Machine) returnedOrigins(result *Value) (origins []trace.Origin) {
	m.Guard = cond.True
	for _, member := range result.Members() {
		if !member.Type.Failure {
			origins = MergeOrigins(origins, m.Reached(member, outlineDepth))
		}
	}
	return origins
}

// contested reports whether the trace writes what e touches, or something beside it.
func (p pruner) contested(e *trace.Event) bool {
	if p.Entry.Solo || p.written[e.Resource] {
		return p.Entry.Solo || !p.excess[e]
	}
	if e.Resource.Store != state.Memory {
		return e.Tx != nil
	}
	return e.Target != nil && !p.excess[e] && p.objects[p.cells[e.Target].object]
}

// dropEvents keeps the conditions of the events that bear on an act, and one access from each instruction besides.
func (p pruner) dropEvents() {
	needed := p.needed()
	type access struct {
		instr *flow.Instr // it may be that of a helper which runs every statement
		of    trace.Resource
	}
	seen := map[access]bool{}
	index := make([]int, len(p.Events)+1)
	var kept []*trace.Event
	for i, e := range p.Events {
		index[i], e.Index = len(kept), len(kept)
		if !needed[i] {
			e.Guard, e.Path, e.Failed, e.Missing = cond.True, cond.True, cond.False, cond.False
			e.Questions, e.Deferral = nil, nil
			if !e.IsAccess() || seen[access{e.Instr, e.Resource}] || hasOwnTrace(e) {
				continue
			}
			seen[access{e.Instr, e.Resource}] = true
		}
		kept = append(kept, e)
	}
	index[len(p.Events)] = len(kept)
	p.Events = kept
	p.renumber(index)
}

// hasOwnTrace reports whether e is a read of memory that the trace of its goroutine shows too.
func hasOwnTrace(e *trace.Event) bool {
	return e.Kind == trace.Read && e.Resource.Store == state.Memory && e.Actor != nil
}

// needed marks the acts, the contested reads, the spans around either, and all else that follows the first of them.
func (p pruner) needed() []bool {
	needed := make([]bool, len(p.Events))
	spans, around, started := map[trace.Resource]bool{}, map[*trace.Hold]bool{}, false
	for i, e := range p.Events {
		needed[i] = p.Entry.Solo || isAct(e) || (e.Kind == trace.Read && p.contested(e))
		if started = started || needed[i]; needed[i] {
			for _, span := range e.Within {
				spans[span.Resource], around[span.Hold] = true, true
			}
		}
		needed[i] = needed[i] || e.Kind == trace.Spawn || (started && !e.IsAccess() && e.Hold == nil && e.Kind != trace.Unlock && !p.excess[e])
		needed[i] = needed[i] || (e.Unresolved && !p.excess[e]) // it may open a bracket that a deferred call closes
	}
	for i, e := range p.Events {
		needed[i] = needed[i] || (started && e.Hold != nil && (!p.excess[e] || around[e.Hold]) && (spans[e.Resource] || e.Resource.Store != state.Memory))
		needed[i] = needed[i] || (started && e.Preset != nil && e.Preset.Always)           // it may show that an act is dead code
		needed[i] = needed[i] || (e.Kind == trace.Wait && e.Loop != nil && e.Named != nil) // a worker takes its next job
	}
	return needed
}

// renumber moves everything that counts events to their new indexes.
func (m *Machine) renumber(index []int) {
	for _, r := range m.returned {
		r.call.First, r.call.End = index[r.call.First], index[r.call.End]
		for i := range r.call.Exits {
			r.call.Exits[i].Index = index[r.call.Exits[i].Index]
		}
	}
	moved := map[*trace.Deferral]bool{nil: true}
	for _, e := range m.Events {
		if !moved[e.Deferral] {
			moved[e.Deferral], e.Deferral.Index = true, index[e.Deferral.Index]
		}
	}
	for i, guessed := range m.Guessed {
		m.Guessed[i] = index[guessed]
	}
	m.Guessed = slices.Compact(m.Guessed)
}
