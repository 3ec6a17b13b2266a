// Package cond holds path conditions as reduced, ordered binary decision diagrams.
//
// The newest variable is nearest the root, so that extending a path by one test, and joining
// the two arms of a branch, each take constant time.
package cond

import (
	"math"
)

// Cond is a boolean function of a Table's variables. Equal functions are equal Conds.
type Cond uint32

// The constant functions. The lowest bit of any Cond negates it.
const (
	False Cond = 0
	True  Cond = 1
)

// Not negates c.
func (c Cond) Not() Cond { return c ^ 1 }

// Var numbers a variable, from 1.
type Var uint32

type node struct {
	variable  Var
	low, high Cond // low is never negated
}

// Table owns the nodes of its conditions. It is not safe for concurrent use.
type Table struct {
	// nodes holds the constant first, and every other node after its children.
	nodes []node
	vars  Var
	// index is nil while the table rests.
	*index
	work int
	// limit is the work at which the innermost Try gives up, and spent says that it has.
	limit int
	spent bool
}

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{nodes: make([]node, 1), limit: math.MaxInt}
	t.wake()
	return t
}

// Size counts the nodes that the table holds.
func (t *Table) Size() int { return len(t.nodes) }

// Work counts the steps taken since the table was made.
func (t *Table) Work() int { return t.work }

// Try runs f, and reports false if that took more than so many steps. From then on until f returns,
// operations give up at once, and their results mean nothing.
func (t *Table) Try(steps int, f func()) (done bool) {
	outer := t.limit
	t.limit = min(outer, t.work+steps)
	f()
	done = !t.spent
	t.limit, t.spent = outer, t.spent && t.work >= outer
	return done
}

// Spent reports whether the running Try has given up, so that no result may be kept.
func (t *Table) Spent() bool { return t.spent }

// NewVar adds a variable, and returns it with the condition that it is true.
func (t *Table) NewVar() (Var, Cond) {
	t.wake()
	t.vars++
	t.variables = append(t.variables, variable{})
	return t.vars, t.make(t.vars, False, True)
}

func (t *Table) top(c Cond) Var { return t.nodes[c>>1].variable }

func (t *Table) split(c Cond, v Var) (low, high Cond) {
	n := t.nodes[c>>1]
	if n.variable != v {
		return c, c
	}
	return n.low ^ c&1, n.high ^ c&1
}

// step counts a step, and reports whether it may be taken.
func (t *Table) step() bool {
	if t.spent = t.work >= t.limit; !t.spent {
		t.work++
	}
	return !t.spent
}

// IsNew reports whether c is the newest variable or its negation, which joins any condition at no cost.
func (t *Table) IsNew(c Cond) bool {
	n := t.nodes[c>>1]
	return n.variable == t.vars && n.low == False && n.high == True
}

// And holds where both do.
func (t *Table) And(a, b Cond) Cond {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	if m := t.memo(a, b); m.a == a && m.b == b && m.result != unbuilt {
		return m.result
	}
	if !t.step() {
		return False
	}
	v := max(t.top(a), t.top(b))
	aLow, aHigh := t.split(a, v)
	bLow, bHigh := t.split(b, v)
	low, high := t.And(aLow, bLow), t.And(aHigh, bHigh)
	if t.spent {
		return False
	}
	and := t.make(v, low, high)
	*t.memo(a, b) = memo{a, b, and}
	return and
}

// Or holds where either does.
func (t *Table) Or(a, b Cond) Cond { return t.And(a.Not(), b.Not()).Not() }

// If is a where test holds, and b elsewhere.
func (t *Table) If(test, a, b Cond) Cond {
	if a == b {
		return a
	}
	return t.Or(t.And(test, a), t.And(test.Not(), b))
}

// Meet reports whether a and b can hold together.
// It builds nothing, and stops at the first way in which they can.
func (t *Table) Meet(a, b Cond) bool {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return false
	case a == True || a == b:
		return true
	}
	if m := t.memo(a, b); m.a == a && m.b == b {
		return m.result != False
	}
	if !t.step() {
		return true
	}
	v := max(t.top(a), t.top(b))
	aLow, aHigh := t.split(a, v)
	bLow, bHigh := t.split(b, v)
	meet := t.Meet(aLow, bLow) || t.Meet(aHigh, bHigh)
	if t.spent {
		return true
	}
	if *t.memo(a, b) = (memo{a, b, False}); meet {
		t.memo(a, b).result = unbuilt
	}
	return meet
}

// Implies reports whether b holds wherever a does.
func (t *Table) Implies(a, b Cond) bool { return !t.Meet(a, b.Not()) }

// Trivial reports whether any operation on a and b takes no work.
func Trivial(a, b Cond) bool { return a <= True || b <= True || a|1 == b|1 }

// Of is the constant condition for a truth value.
func Of(b bool) Cond {
	if b {
		return True
	}
	return False
}
