package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
)

// A trace follows a call only if the callee can matter, and only so often. A callee that matters
// and is not followed becomes an entry of its own, so no code goes unjudged.
const (
	maxDepth = 40
	// A light function, with all that it calls, has at most this many instructions.
	lightWeight = 160
	// A trace that has run its budget of instructions follows only light functions.
	requestBudget = 60_000
	// Once all traces together have run programBudget instructions, and growth times the program's own,
	// each further one gets frugalBudget. This keeps the whole linear in the size of the program.
	programBudget, growth = 1_000_000, 8
	frugalBudget          = 3_000
	// maxMemoryDepth bounds a chain of calls that reach no store, since the halves of a race in memory lie close together.
	maxMemoryDepth = 6
	// maxOutings is the number of requests after which a heavy function that reaches no store is not followed again.
	maxOutings    = 4
	soloBudget    = 800
	startupBudget = 1_000_000
	// maxWork bounds the steps spent on one trace's conditions; past an eighth of it, only light functions are followed.
	maxWork = 8_000_000
	// repeatBudget bounds the instructions that one trace spends on one function.
	repeatBudget = 6_000
)

func (e *Entry) budget() int {
	if e.Kind == Startup && !e.frugal {
		return startupBudget
	}
	if e.solo {
		return soloBudget
	}
	if e.frugal {
		return frugalBudget
	}
	return requestBudget
}

func (m *machine) callFunction(fn *function, args, captured []*Value, typeArgs []*flow.Type, t *flow.Type) *Value {
	if len(typeArgs) == 0 && fn.Method && len(args) > 0 && len(fn.Params()[0].Deref().Args) > 0 {
		if receiver := m.likely(args[0]); receiver.op == opAddr {
			typeArgs = receiver.cell.typ.Args
		} else {
			typeArgs = receiver.typ.Deref().Args
		}
	}
	since := len(m.Events)
	result := m.follows(fn, args, captured, typeArgs, t)
	if fn.locks != 0 && m.frame.body != nil && len(args) > 0 {
		m.lockByName(fn, args[0], since)
	}
	return result
}

// follows runs a function's body if it matters and the trace can afford it, and otherwise stands in for it.
func (m *machine) follows(fn *function, args, captured []*Value, typeArgs []*flow.Type, t *flow.Type) *Value {
	matters := fn.Size > 0 && (m.frame.body == nil || m.matters(fn, args, captured))
	if matters && (m.frame.body == nil || m.affords(fn, args)) {
		if fn.Exported && fn.Method && m.isExposed(args) {
			m.exposed = append(m.exposed, fn)
		}
		events, held := len(m.Events), len(m.held)
		result := m.enter(fn, args, captured, typeArgs)
		if fn.weight > lightWeight && fn.reaches&reachesStore == 0 {
			refuses := slices.ContainsFunc(m.Events[events:], func(e *Event) bool { return e.Kind == Refuse })
			m.outings = append(m.outings, outing{fn, len(m.held) != held, refuses})
		}
		if len(m.Events) == events && len(captured) == 0 && result != nil {
			return m.summed(result, fn, args)
		}
		return result
	}
	if matters && m.entered[fn] == 0 {
		m.detach(fn, args, captured, typeArgs)
	}
	if fn.observes {
		m.noteLog(args)
	}
	if fn.outings > 0 && fn.refusals == fn.outings {
		m.emit(Refuse)
	}
	result := m.opaque(t, fn.Decl, args)
	if fn.reaches&(reachesStore|reachesOutside) != 0 && !fn.observes {
		e := m.emit(Outside)
		e.Label = fn.Decl
		m.blame(result, e)
	}
	if fn.reaches&reachesWrite != 0 && !fn.observes {
		for _, arg := range args {
			m.loosen(arg, result)
		}
	}
	return result
}

// isExposed reports whether a method runs as it would for an outside caller, or under a guard of its own caller's.
func (m *machine) isExposed(args []*Value) bool {
	if len(m.held) > 0 || len(args) == 0 {
		return true
	}
	receiver := m.likely(args[0])
	return m.Entry.Kind != Startup && (receiver.op != opAddr || receiver.cell.shared)
}

func (m *machine) matters(fn *function, args, captured []*Value) bool {
	switch {
	case fn.observes:
		return false
	case m.Entry.solo:
		return fn.weight <= lightWeight || slices.ContainsFunc(args, m.isLive) || len(captured) > 0
	case fn.weight > lightWeight && fn.outings >= maxOutings && !fn.holds && fn.reaches&reachesStore == 0 && len(captured) == 0 && !m.Entry.wires &&
		len(m.held) == 0 && !slices.ContainsFunc(args, m.isLive):
		return false // it has shown all that it does
	case fn.weight <= lightWeight, fn.reaches&(reachesStore|reachesSync|reachesEntry) != 0, m.Entry.wires, len(captured) > 0:
		return true
	}
	return fn.reaches&reachesGlobal != 0 || slices.ContainsFunc(args, m.isLive)
}

// isLive reports whether v is, or leads to, something whose uses the engine follows.
func (m *machine) isLive(v *Value) bool {
	switch v = m.likely(v); v.op {
	case opClosure, opRow:
		return true
	case opAddr:
		return v.cell.shared || v.cell.typ.Kind == flow.Struct && len(m.reached(v, 1)) > 0
	case opStruct:
		return v.cell != nil || len(v.origins) > 0
	}
	return v.home != nil && v.typ.Kind > flow.String
}

func (m *machine) affords(fn *function, args []*Value) bool {
	if m.frame.call.Depth >= maxDepth {
		return false
	}
	wraps := fn.Indirect && slices.ContainsFunc(args, func(arg *Value) bool { return m.plain(arg).op == opClosure })
	recursions, inMemory := 0, 0
	for f := m.frame; f != nil; f = f.parent {
		if f.fn.reaches&(reachesStore|reachesEntry) == 0 && !f.fn.Literal {
			inMemory++
		}
		if f.fn == fn {
			recursions++
		}
	}
	if recursions > 0 && (recursions > 2 || !wraps && (!fn.Literal || fn.Size > lightWeight)) {
		return false
	}
	budget := m.Entry.budget()
	if fn.weight <= lightWeight || wraps && fn.Size <= lightWeight {
		return m.steps < 2*budget && m.Work() < maxWork/2
	}
	if m.steps >= budget || inMemory > maxMemoryDepth && fn.reaches&reachesStore == 0 && !m.Entry.wires || m.Work() >= maxWork/8 {
		return false
	}
	return m.entered[fn] < 2 || m.entered[fn]*min(fn.weight, 8*fn.Size) < repeatBudget && fn.reaches&reachesStore != 0 || m.Entry.wires && fn.Size <= lightWeight
}

// detach makes an entry of a call that this trace cannot afford.
func (m *machine) detach(fn *function, args, captured []*Value, typeArgs []*flow.Type) {
	if m.Entry.solo {
		return
	}
	entry := m.newEntry(m.Entry.Kind, &Value{op: opClosure, typ: flow.Unknown, callee: fn.callee, args: captured, typeArgs: typeArgs}, args)
	if m.actor != nil {
		entry.Kind = Background
	}
	entry.Name, entry.detached, entry.looping = m.Entry.Name, true, m.loop != nil
	entry.Guarded = entry.Guarded || slices.ContainsFunc(m.within(), func(span *Event) bool { return span.Kind == Begin || span.Excludes() })
	m.launched = append(m.launched, entry)
}

// summed forgets how a function with no effects arrived at its result, if that is plain data from
// inputs that no store gave. Validators and parsers would otherwise weigh on every later condition.
func (m *machine) summed(result *Value, fn *function, args []*Value) *Value {
	members := []*Value{result}
	if result.op == opTuple {
		members = result.args
	}
	isPlain := func(t *flow.Type) bool { return t.Failure || t.Kind >= flow.Bool && t.Kind <= flow.String }
	if !slices.ContainsFunc(members, (*Value).Dependent) || len(fn.Body().Blocks) < 4 || slices.ContainsFunc(fn.Results(), func(t *flow.Type) bool { return !isPlain(t) }) ||
		slices.ContainsFunc(args, func(arg *Value) bool { return arg.CarriesError() || arg.op == opBool || len(m.reached(arg, 2)) > 0 }) {
		return result
	}
	summed := make([]*Value, len(members))
	for i, v := range members {
		if summed[i] = v; v.Dependent() {
			summed[i] = &Value{op: opUnknown, typ: fn.Results()[i], text: fn.Decl, args: args}
			if summed[i].typ.Kind == flow.String {
				summed[i].hint = v
			}
		}
	}
	if result.op == opTuple {
		return tuple(summed...)
	}
	return summed[0]
}

// outing is what one run of a heavy function that reaches no store has shown.
type outing struct {
	fn *function
	// holds says that it took or freed a lock for its caller; refuses, that it answered a request with an error.
	holds, refuses bool
}
