package cond

import (
	"math"
	"slices"
)

// Binding is what a Rewriter does with a variable.
type Binding uint8

// The bindings.
const (
	Keep Binding = iota
	SetFalse
	SetTrue
	Forget // either value will do
)

// Rewriter binds some variables in any number of conditions, sharing the work among them.
type Rewriter struct {
	table *Table
	bind  func(Var) Binding
	floor Var
	// done holds each result plus one, by the condition that it was given. It is in pages, as most rewriters see few.
	done []*[pageSize]Cond
}

const pageSize = 256

func (r *Rewriter) slot(c Cond) *Cond {
	page := int(c / pageSize)
	if page >= len(r.done) {
		r.done = append(r.done, make([]*[pageSize]Cond, page+1-len(r.done))...)
	}
	if r.done[page] == nil {
		r.done[page] = new([pageSize]Cond)
	}
	return &r.done[page][c%pageSize]
}

// Rewriter returns a rewriter that keeps all variables below floor without asking bind.
func (t *Table) Rewriter(floor Var, bind func(Var) Binding) *Rewriter {
	return &Rewriter{t, bind, max(floor, 1), nil}
}

// Apply rewrites c.
func (r *Rewriter) Apply(c Cond) Cond {
	t := r.table
	v := t.top(c)
	if v < r.floor {
		return c
	}
	done := r.slot(c)
	if *done != 0 {
		return *done - 1
	}
	if !t.step() {
		return False
	}
	var result Cond
	low, high := t.split(c, v)
	switch r.bind(v) {
	case SetFalse:
		result = r.Apply(low)
	case SetTrue:
		result = r.Apply(high)
	case Forget:
		result = t.Or(r.Apply(low), r.Apply(high))
	case Keep:
		result = t.make(v, r.Apply(low), r.Apply(high))
	}
	if !t.spent {
		*done = result + 1
	}
	return result
}

// Given is c with v fixed.
func (t *Table) Given(c Cond, v Var, value bool) Cond {
	top := t.top(c)
	if top < v {
		return c
	}
	if top == v {
		return t.branch(c, value)
	}
	binding := ^(Cond(v<<1) | Of(value)) // no conjunction has such an operand
	if m := t.memo(c, binding); m.a == c && m.b == binding {
		return m.result
	}
	if !t.step() {
		return False
	}
	low, high := t.split(c, top)
	if low, high = t.Given(low, v, value), t.Given(high, v, value); t.spent {
		return False
	}
	given := t.make(top, low, high)
	*t.memo(c, binding) = memo{c, binding, given}
	return given
}

// Support lists the variables from floor up on which c depends, in ascending order.
func (t *Table) Support(c Cond, floor Var) (vars []Var) {
	t.walk(floor, func(n node) {
		if v := &t.variables[n.variable]; v.seen != t.visits {
			v.seen, vars = t.visits, append(vars, n.variable)
		}
	})(c)
	slices.Sort(vars)
	return vars
}

// Needs lists those among some variables that are true on a way for c to hold which takes the fewest of them.
func (t *Table) Needs(c Cond, among func(Var) bool) (needed []Var) {
	const never = math.MaxInt32
	costs := map[Cond]int{False: never, True: 0}
	var cost func(Cond) int
	ifTrue := func(c Cond) int {
		if among(t.top(c)) {
			return cost(t.branch(c, true)) + 1
		}
		return cost(t.branch(c, true))
	}
	cost = func(c Cond) int {
		least, known := costs[c]
		if !known {
			if least = cost(t.branch(c, false)); least > 0 {
				least = min(least, ifTrue(c))
			}
			costs[c] = least
		}
		return least
	}
	for c > True && cost(c) > 0 {
		value := cost(t.branch(c, false)) > cost(c)
		if value && among(t.top(c)) {
			needed = append(needed, t.top(c))
		}
		c = t.branch(c, value)
	}
	return needed
}
