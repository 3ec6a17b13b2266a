package trace

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
)

// Slope is +1 if v rises with the result of read, -1 if it falls, and 0 if it does not depend on it.
func (v *Term) Slope(read *Event) int {
	return v.slope(func(part *Term) bool { return part.From(read) })
}

// SlopeOf is Slope for one column of a read.
func (v *Term) SlopeOf(origin Origin) int {
	return v.slope(func(part *Term) bool { return slices.Contains(part.Origins(), origin) })
}

func (v *Term) slope(depends func(*Term) bool) int {
	if !depends(v) {
		return 0
	}
	base, change, isSum := v.Sum()
	switch {
	case !isSum:
		return 1
	case depends(base):
		return base.slope(depends)
	case v.isDifference():
		return -change.slope(depends)
	}
	return change.slope(depends)
}

func (v *Term) isDifference() bool { return v.unboxed().Text == "-" }

// IsNegated reports whether v is a negative constant, or an amount with its sign changed.
func (v *Term) IsNegated() bool {
	text, _ := v.Constant()
	base, _, isSum := v.Sum()
	return strings.HasPrefix(text, "-") || (isSum && v.isDifference() && base.IsZero())
}

// Increments reports whether v is the value of origin plus a constant.
func (v *Term) Increments(origin Origin) bool {
	return v.search(func(v *Term) (bool, bool) {
		return v.Op == OpChanged && v.Text == "+" && v.Args[1].Op == OpConst && slices.Contains(v.Reads, origin), v.Op == OpChoice || v.Op == OpBoxed
	})
}

// Sum splits a sum or a difference into its two sides. A negation is a difference from zero.
func (v *Term) Sum() (base, change *Term, ok bool) {
	if v == nil {
		return nil, nil, false
	}
	if v = v.unboxed(); v.Op != OpChanged || (v.Text != "+" && v.Text != "-") {
		return nil, nil, false
	}
	return v.Args[0], v.Args[1], true
}

// Shift finds, among the values that v may be, a loaded number plus or minus an amount. sign is 0 if there is none.
func (v *Term) Shift() (sign int, amount *Term) {
	v.search(func(v *Term) (bool, bool) {
		base, change, isSum := v.Sum()
		if _, loaded := base.Copies(); isSum && loaded && !v.IsText() {
			sign, amount = map[string]int{"+": +1, "-": -1}[v.unboxed().Text], change
		}
		return sign != 0, v.Op == OpChoice || v.Op == OpBoxed
	})
	return sign, amount
}

// Appends reports whether v is a list with more items than it had.
func (v *Term) Appends() bool {
	return v.search(func(v *Term) (bool, bool) { return v.Op == OpChanged && v.Text == "append", true })
}

// IsLength reports whether v is the length of something.
func (v *Term) IsLength() bool { return v != nil && v.Length }

// Differ reports whether a and b are plainly different things: other constants, or other inputs of the entry.
func Differ(a, b *Term) bool {
	if a == nil || b == nil || Same(a, b) {
		return false
	}
	a, b = a.unboxed(), b.unboxed()
	if a.Op != b.Op {
		return false
	}
	switch a.Op {
	case OpConst:
		return true
	case OpUnknown:
		if len(a.Args) == 1 && len(b.Args) == 1 && a.Text == b.Text { // as two digests
			return Differ(a.Args[0], b.Args[0])
		}
		return len(a.Args)+len(b.Args) == 0 && !a.Stored && !b.Stored && a.Text == "" && b.Text == "" && a.Hint == nil
	case OpField:
		return a.Text != b.Text && Same(a.Args[0], b.Args[0])
	case OpText:
		differs := func(part *Term) bool { return Differ(part, b.Args[slices.Index(a.Args, part)]) }
		return beginApart(a, b) || (len(a.Args) == len(b.Args) && slices.ContainsFunc(a.Args, differs))
	}
	return false
}

// beginApart reports whether two joined texts begin with constants of which neither is the start of the other.
func beginApart(a, b *Term) bool {
	x, xKnown := a.Args[0].Constant()
	y, yKnown := b.Args[0].Constant()
	return xKnown && yKnown && !strings.HasPrefix(x, y) && !strings.HasPrefix(y, x)
}

// Uses reports whether anything that e writes or passes on derives from a read.
func (e *Event) Uses(read *Event) bool {
	if e.Value.search(func(v *Term) (bool, bool) { return v.From(read), v.Op == OpTuple }) || e.Key.From(read) {
		return true
	}
	return e.Query != nil && (slices.ContainsFunc(e.Sets, func(set Assignment) bool { return set.Value.From(read) }) ||
		slices.ContainsFunc(e.Where, func(p Predicate) bool { return p.Value.From(read) }))
}

// Element reports whether e touches one element of a map or a slice, rather than the whole.
func (e *Event) Element() bool { return e.Key != nil }

// IsDocument reports whether the table is a collection of documents.
func (q *Query) IsDocument() bool { return q.ORM == schema.Bson }

// Dependent reports whether v is one thing on some paths and another on others.
func (v *Term) Dependent() bool { return v != nil && (v.Op == OpChoice || v.Op == OpBool) }

// Tested reports whether any branch or comparison looks at e's result.
func (e *Event) Tested() bool { return len(e.Questions) > 0 }

// IsNew reports whether v can have been made in this trace, rather than found in shared memory.
func (v *Term) IsNew() bool {
	return v.search(func(v *Term) (bool, bool) {
		through := v.Op == OpChoice || v.Op == OpBoxed
		return !through && v.Op != OpZero && !v.Stored && (v.Op != OpAddr || !v.Place.Outside), through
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
func (v *Term) HasLength() bool {
	return v.search(func(v *Term) (bool, bool) {
		isCount := v.Length && (v.Text != "#" || (v.Args[0].Op != OpField && v.Args[0].Type.Kind != flow.String))
		return isCount, v.Op == OpChanged || v.Op == OpChoice
	})
}

// HoldsRows reports whether v is or has a list of what read found.
func (v *Term) HoldsRows(read *Event) bool {
	return v.search(func(v *Term) (bool, bool) {
		return v.Op == OpAddr && v.Event == read, v.Op == OpTuple || v.Op == OpChoice
	})
}

// Same reports whether a and b are certainly the same value, or are computed alike from the same values.
func Same(a, b *Term) bool { return same(a, b, 6) }

func same(a, b *Term, depth int) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a, b = a.unboxed(), b.unboxed(); a == b {
		return true
	}
	if a.Op != b.Op || a.Text != b.Text || depth == 0 {
		return false
	}
	switch a.Op {
	case OpConst, OpZero:
		return true
	case OpResult:
		return a.Event == b.Event || a.Event.Target != nil && a.Event.Target == b.Event.Target
	case OpUnknown, OpField, OpChanged, OpText, OpStruct, OpChoice:
		return len(a.Args) > 0 && a.Place == b.Place && slices.Equal(a.Names(), b.Names()) &&
			slices.EqualFunc(a.Args, b.Args, func(a, b *Term) bool { return same(a, b, depth-1) })
	}
	return false
}
