package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// runLoop runs a loop's body once, or once for each item of a short known list, and then leaves it.
func (m *Machine) runLoop(index int32) {
	f := m.frame
	header := &f.body.Blocks[index]
	if m.Guard = m.incoming(header); m.Guard == cond.False {
		return
	}
	rounds, how, rerun := 1, widenedPass, f.rerun
	if n, ok := m.tripCount(header); ok && m.CanUnroll(n) {
		rounds, how = n+1, exactPass
	}
	m.Loop = &trace.Loop{Call: f.call, Parent: m.Loop, Guard: m.Guard, Unrolled: how == exactPass, Endless: !header.Indexed && !m.counts(header)}
	m.Loop.Lasting = !m.hasExit(index)
	for range rounds {
		m.runBlock(header, how)
		m.runBlocks(index+1, header.LoopEnd)
		f.rerun = true
	}
	if how == widenedPass {
		m.leaveLoop(index)
	}
	clear(f.edges[header.FirstEdge:header.EndEdge])
	m.Entry.Lasts = m.Entry.Lasts || m.Loop.Lasting
	m.Loop, f.rerun = m.Loop.Parent, rerun
}

// hasExit reports whether any edge leaves a loop.
func (m *Machine) hasExit(index int32) bool {
	blocks := m.frame.body.Blocks
	return slices.ContainsFunc(blocks[index:blocks[index].LoopEnd], func(b flow.Block) bool {
		return slices.ContainsFunc(b.Out, func(e flow.Edge) bool { return e.To < index || e.To >= blocks[index].LoopEnd })
	})
}

// Awaits notes that the current loop waits for a message, itself or in the callback that is its body.
// outside says that the message comes from beyond the program.
func (m *Machine) Awaits(outside bool) {
	if m.Loop == nil {
		return
	}
	if depth := m.frame.call.Depth - m.Loop.Call.Depth; depth == 0 || (m.Loop.Endless && (depth == 1 || outside)) {
		m.Loop.Waits = true
		m.Loop.Lasting = m.Loop.Lasting || (outside && m.Loop.Endless)
	}
}

// counts reports whether a loop's header steps through a map, or has a counter.
func (m *Machine) counts(header *flow.Block) bool {
	endsInTest := len(header.Out) == 2 && m.frame.body.Instrs[header.End-1].Op == flow.If
	return slices.ContainsFunc(m.frame.body.Instrs[header.Start:header.End], func(in flow.Instr) bool {
		return in.Op == flow.Next || (endsInTest && in.Op == flow.Phi && in.Type.Kind == flow.Number)
	})
}

// CanUnroll reports whether the trace can afford to run a loop for each of n items.
func (m *Machine) CanUnroll(n int) bool {
	return (n <= maxUnrolled || (m.Entry.Wires && n <= maxItems)) && m.steps < m.budget()
}

// tripCount is the number of rounds of a loop through a known list.
func (m *Machine) tripCount(header *flow.Block) (int, bool) {
	if header.End-header.Start < 2 || m.frame.body.Instrs[header.End-2].Op != flow.Binary {
		return 0, false
	}
	test := &m.frame.body.Instrs[header.End-2]
	if !header.Indexed {
		return m.countdown(header, test)
	}
	longest, lengths := 0, Leaves(m.Narrow(m.operand(test.Args[1]))) // it may be one of several lists
	for _, length := range lengths {
		n, known := length.Integer()
		if !known || len(lengths) >= maxAlternatives {
			return 0, false
		}
		longest = max(longest, n)
	}
	return longest, true
}

// countdown is tripCount for a loop that goes backward, as one does that wraps a handler in its middleware:
//
//	for i := len(list) - 1; i >= 0; i-- { h = list[i](h) }
func (m *Machine) countdown(header *flow.Block, test *flow.Instr) (int, bool) {
	f, counter := m.frame, test.Args[0]
	at := int32(int(counter) - f.first)
	if test.Name != ">=" || test.Args[1] >= 0 || !m.operand(test.Args[1]).IsZeroConst() || at < header.Start || at >= header.End {
		return 0, false
	}
	phi, body := &f.body.Instrs[at], f.body.Instrs[header.End:f.body.Blocks[header.LoopEnd-1].End]
	indexes := slices.ContainsFunc(body, func(in flow.Instr) bool { return in.Op == flow.IndexAddr && in.Args[1] == counter })
	step := slices.IndexFunc(body, func(in flow.Instr) bool {
		return in.Op == flow.Binary && in.Name == "-" && in.Args[0] == counter && in.Args[1] < 0
	})
	back := slices.Index(phi.Args, flow.Ref(f.first+int(header.End)+step))
	if phi.Op != flow.Phi || len(phi.Args) != 2 || !indexes || step < 0 || back < 0 {
		return 0, false
	}
	last, known := m.Narrow(m.operand(phi.Args[1-back])).Integer()
	return max(last+1, 0), known
}

// leaveLoop sends the paths that would go round again out by the loop's own test, if it has one.
func (m *Machine) leaveLoop(index int32) {
	f := m.frame
	header := &f.body.Blocks[index]
	leaves := func(e flow.Edge) bool { return e.To < index || e.To >= header.LoopEnd }
	for i := index; i < header.LoopEnd; i++ {
		out := f.body.Blocks[i].Out
		back := slices.IndexFunc(out, func(e flow.Edge) bool { return e.To == index })
		if back >= 0 && len(out) == 2 && leaves(out[1-back]) && m.testsCounter(&f.body.Blocks[i]) {
			exit := &f.edges[out[1-back].Number]
			*exit, f.edges[out[back].Number] = m.Or(*exit, f.edges[out[back].Number]), cond.False
		}
	}
	if len(header.Out) == 2 && slices.ContainsFunc(header.Out, leaves) {
		m.runBlock(header, leavingPass)
	}
}

func (m *Machine) testsCounter(b *flow.Block) bool {
	f := m.frame
	tested := int(f.body.Instrs[b.End-1].Args[0]) - f.first
	return tested >= 0 && f.body.Instrs[tested].Op == flow.Binary && m.Narrow(m.operand(f.body.Instrs[tested].Args[0])).Op == trace.OpCounter
}

// leaveBy takes a header's exit. Where the test asks a store or a lock, the loop ends only once that says so.
func (m *Machine) leaveBy(header *flow.Block, test cond.Cond, asked []*trace.Event) {
	exit := header.Out[1]
	if to := header.Out[0].To; to >= header.LoopEnd || m.frame.body.Blocks[to].Start < header.Start {
		exit, test = header.Out[0], test.Not()
	}
	if !slices.ContainsFunc(asked, func(e *trace.Event) bool {
		return e.Kind == trace.Write || e.Kind == trace.Lock || (e.Kind == trace.Read && e.Resource.Store != state.Memory)
	}) {
		test = cond.False
	}
	m.follow(exit, test.Not())
}

// noteRows ties the current loop to a read, if its bound is the number of that read's rows, or of what was made from each.
func (m *Machine) noteRows(bound *Value) {
	for _, origin := range bound.Origins {
		if origin.Column == "" && origin.Event.Many && origin.Event.Kind == trace.Read {
			m.Loop.Rows = origin.Event
		}
	}
}

// movedByRows is a number after a loop has moved it for each of a read's rows. after is what one round has made of it.
func (m *Machine) movedByRows(step string, after *Value) *Value {
	start, rows := m.Unknown(after.Type, after), m.Unknown(after.Type)
	start.Args, start.Origins = nil, nil
	rows.IsLength, rows.Origins = true, []trace.Origin{{Event: m.Loop.Rows}}
	for _, origin := range after.Origins {
		part := start
		if origin.Event == m.Loop.Rows {
			part = rows
		}
		part.Origins = MergeOrigins(part.Origins, []trace.Origin{origin})
	}
	return m.Changed(step, after.Type, start, rows)
}

// stepByRow is + or - if a loop over a read's rows moves a number so for each, and thus by their count or sum in the end.
func (m *Machine) stepByRow(phi *flow.Instr) string {
	if m.Loop == nil || m.Loop.Rows == nil || phi.Type.Kind != flow.Number {
		return ""
	}
	return m.frame.stepIn(phi, phi.Block, maxMerges)
}

// maxMerges is the number of branches that may join between a step and the end of its round.
const maxMerges = 2

func (f *frame) stepIn(phi *flow.Instr, header int32, merges int) string {
	for _, arg := range phi.Args {
		i := int(arg) - f.first
		if i < 0 || i >= len(f.body.Instrs) || f.body.Instrs[i].Block <= header {
			continue
		}
		switch in := &f.body.Instrs[i]; {
		case in.Op == flow.Binary && (in.Name == "+" || in.Name == "-"):
			return in.Name
		case in.Op == flow.Phi && merges > 0:
			if step := f.stepIn(in, header, merges-1); step != "" {
				return step
			}
		}
	}
	return ""
}
