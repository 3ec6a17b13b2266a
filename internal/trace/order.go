package trace

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
)

// leadsTo reports whether control can flow from a to b in the function that holds both. Guards say
// more, but a guess may have joined paths that the code plainly keeps apart.
func leadsTo(a, b *Event) bool {
	call := a.Call.around(b)
	if !call.Contains(a) || !call.Contains(b) || (b.Deferral != nil && b.Deferral.Call == call) {
		return true
	}
	return !areTwins(call, a, b) && flows(call.Func.Body(), call.instrOf(a), call.instrOf(b))
}

// areTwins reports whether two events lie in two runs of one function by one instruction of call, and in no loop.
// The engine has then tried the function for each thing that its receiver may be, and the program runs it once.
func areTwins(call *Call, a, b *Event) bool {
	x, y := call.calleeWith(a), call.calleeWith(b)
	return x != nil && y != nil && x.Func == y.Func && x.Site == y.Site && !a.Loop.isIn(call) && !b.Loop.isIn(call)
}

// calleeWith is the call, made by c, within which e happens. It is nil if e is c's own.
func (c *Call) calleeWith(e *Event) *Call {
	callee := e.Call
	for callee != nil && callee.Parent != c {
		callee = callee.Parent
	}
	return callee
}

// isIn reports whether l, or a loop around it, is call's own. l may be nil.
func (l *Loop) isIn(call *Call) bool { return l != nil && (l.Call == call || l.Parent.isIn(call)) }

// Precedes reports whether control can flow from e, which lies within c, to one of c's exits.
func (c *Call) Precedes(e *Event, exit Exit) bool {
	return flows(c.Func.Body(), c.instrOf(e), exit.Instr)
}

func flows(body *flow.Body, from, to *flow.Instr) bool {
	if from == nil || to == nil || from.Block == to.Block {
		return true
	}
	seen := append(make([]bool, 0, 512), make([]bool, len(body.Blocks))...) // on the stack, for most functions
	pending := append(make([]int32, 0, 128), from.Block)
	for i := 0; i < len(pending); i++ {
		for _, edge := range body.Blocks[pending[i]].Out {
			if !seen[edge.To] {
				seen[edge.To], pending = true, append(pending, edge.To)
			}
		}
		if seen[to.Block] {
			return true
		}
	}
	return false
}

// Variant is one of the targets of a call that has several, such as one of the implementations of a store.
// Of numbers the value that is called, and Is the target.
type Variant struct {
	Outer  *Variant
	Of, Is int
}

// Takes reports whether v, which may be nil, or a variant around it takes a value for a target.
func (v *Variant) Takes(value, target int) bool {
	return v != nil && ((v.Of == value && v.Is == target) || v.Outer.Takes(value, target))
}

// Excludes reports whether two variants, which may be nil, take one value for different targets.
func (v *Variant) Excludes(other *Variant) bool {
	for ; v != nil; v = v.Outer {
		for w := other; w != nil; w = w.Outer {
			if v.Of == w.Of && v.Is != w.Is {
				return true
			}
		}
	}
	return false
}

// Together reports whether a, and then b, can happen in one run.
func (t *Trace) Together(a, b *Event) bool {
	if a.Index > b.Index {
		a, b = b, a
	}
	return !a.Variant.Excludes(b.Variant) && t.Meet(a.Guard, b.Guard) && (a.Index < 0 || !t.Guesses(a, b) || leadsTo(a, b))
}

// Guesses reports whether the engine gave up on a question between two events.
func (t *Trace) Guesses(from, to *Event) bool { return t.GuessesUntil(from, to.Index) }

// GuessesUntil reports whether the engine gave up on a question after an event and before the one of an index.
func (t *Trace) GuessesUntil(from *Event, index int) bool {
	next, _ := slices.BinarySearch(t.Guessed, from.Index+1)
	return next < len(t.Guessed) && t.Guessed[next] <= index
}

// Exact reports whether the trace holds all that led to e, with no guess.
func (t *Trace) Exact(e *Event) bool {
	return !t.Entry.Detached && !t.Entry.Inferred && (len(t.Guessed) == 0 || t.Guessed[0] > e.Index)
}

// EveryRound reports whether e is the first thing that the body of its loop does, with no test before it.
func (e *Event) EveryRound() bool {
	if e.Loop == nil || e.Call.Depth > e.Loop.Call.Depth+1 {
		return false
	}
	blocks := e.Call.Func.Body().Blocks
	if e.Call != e.Loop.Call { // the body is a callback
		return e.Instr.Block == 0
	}
	return blocks[blocks[e.Instr.Block].Dominator].LoopEnd > 0 && blocks[e.Instr.Block].Dominator == e.Instr.Block-1
}
