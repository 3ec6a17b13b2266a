package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
)

// Slope is +1 if v rises with the result of read, -1 if it falls, and 0 if it does not depend on it.
func (v *Value) Slope(read *Event) int {
	if !v.From(read) {
		return 0
	}
	if v = v.unboxed(); v.op == opChanged && v.text == "-" && !v.args[0].From(read) {
		return -v.args[1].Slope(read)
	}
	if v.op == opChanged && (v.text == "+" || v.text == "-") {
		return v.args[slices.IndexFunc(v.args, func(arg *Value) bool { return arg.From(read) })].Slope(read)
	}
	return 1
}

// Increments reports whether v is the value of origin plus a constant.
func (v *Value) Increments(origin Origin) bool {
	return v.search(func(v *Value) (bool, bool) {
		return v.op == opChanged && v.text == "+" && v.args[1].op == opConst && slices.Contains(v.origins, origin), v.op == opChoice || v.op == opBoxed
	})
}

// Appends reports whether v is a list with more items than it had.
func (v *Value) Appends() bool {
	return v.search(func(v *Value) (bool, bool) { return v.op == opChanged && v.text == "append", true })
}

// IsLength reports whether v is the length of something.
func (v *Value) IsLength() bool { return v != nil && v.isLength }

// Differ reports whether a and b are plainly different things: other constants, or other inputs of the entry.
func Differ(a, b *Value) bool {
	if a == nil || b == nil || Same(a, b) {
		return false
	}
	a, b = a.unboxed(), b.unboxed()
	if a.op != b.op {
		return false
	}
	switch a.op {
	case opConst:
		return true
	case opUnknown:
		return len(a.args)+len(b.args) == 0 && a.home == nil && b.home == nil && a.text == "" && b.text == "" && a.hint == nil
	case opField:
		return a.text != b.text && Same(a.args[0], b.args[0])
	case opText:
		return len(a.args) == len(b.args) && slices.ContainsFunc(a.args, func(part *Value) bool { return Differ(part, b.args[slices.Index(a.args, part)]) })
	}
	return false
}

// Uses reports whether anything that e writes or passes on derives from a read.
func (e *Event) Uses(read *Event) bool {
	if e.Value.search(func(v *Value) (bool, bool) { return v.From(read), v.op == opTuple }) || e.Key.From(read) {
		return true
	}
	return e.Query != nil && (slices.ContainsFunc(e.Sets, func(set Assignment) bool { return set.Value.From(read) }) ||
		slices.ContainsFunc(e.Where, func(p Predicate) bool { return p.Value.From(read) }))
}

// Element reports whether e touches one element of a map or a slice, rather than the whole.
func (e *Event) Element() bool { return e.Key != nil }

// IsDocument reports whether the table is a collection of documents.
func (q *Query) IsDocument() bool { return q.orm == schema.Bson }

// Dependent reports whether v is one thing on some paths and another on others.
func (v *Value) Dependent() bool { return v != nil && (v.op == opChoice || v.op == opBool) }

// Tested reports whether any branch or comparison looks at e's result.
func (e *Event) Tested() bool { return len(e.tests) > 0 }

// Logged reports whether a read's result goes into a log. It is known only in solo traces.
func (e *Event) Logged() bool { return e.logged }

// IsNew reports whether v can have been made in this trace, rather than found in shared memory.
func (v *Value) IsNew() bool {
	return v.search(func(v *Value) (bool, bool) {
		through := v.op == opChoice || v.op == opBoxed
		return !through && v.op != opZero && v.home == nil && (v.op != opAddr || !v.cell.outside), through
	})
}

// InOnce reports whether e is in the body of a Once.
func (e *Event) InOnce() bool {
	return slices.ContainsFunc(e.Within, func(lock *Event) bool { return lock.Once })
}

// WaitsBetween reports whether every path from one event to another waits for some other goroutine, which hands work over.
func (t *Trace) WaitsBetween(from, to *Event) bool {
	return slices.ContainsFunc(t.Events[from.Index:to.Index], func(e *Event) bool { return e.Kind == Wait && t.Implies(to.Guard, e.Guard) })
}

// Awaited reports whether e may follow a wait for another goroutine, shortly before it.
func (t *Trace) Awaited(e *Event) bool {
	return slices.ContainsFunc(t.Events[max(0, e.Index-maxNear):e.Index], func(wait *Event) bool { return wait.Kind == Wait && t.Together(wait, e) })
}

// HasLength reports whether v is a length, or a sum with one.
func (v *Value) HasLength() bool {
	return v.search(func(v *Value) (bool, bool) {
		return v.isLength && v.text != "#" || v.isLength && v.args[0].op != opField && v.args[0].typ.Kind != flow.String, v.op == opChanged
	})
}

// HoldsRows reports whether v is or has a list of what read found.
func (v *Value) HoldsRows(read *Event) bool {
	return v.search(func(v *Value) (bool, bool) {
		return v.op == opAddr && v.cell.length.From(read), v.op == opTuple || v.op == opChoice
	})
}

// Same reports whether a and b are certainly the same value, or are computed alike from the same values.
func Same(a, b *Value) bool { return same(a, b, 6) }

func same(a, b *Value, depth int) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a, b = a.unboxed(), b.unboxed(); a == b {
		return true
	}
	if a.op != b.op || a.text != b.text || depth == 0 {
		return false
	}
	switch a.op {
	case opConst, opZero:
		return true
	case opResult:
		return a.event == b.event || a.event.target != nil && a.event.target == b.event.target
	case opUnknown, opField, opChanged, opText, opStruct, opChoice:
		return len(a.args) > 0 && a.cell == b.cell && slices.Equal(a.names, b.names) &&
			slices.EqualFunc(a.args, b.args, func(a, b *Value) bool { return same(a, b, depth-1) })
	}
	return false
}
