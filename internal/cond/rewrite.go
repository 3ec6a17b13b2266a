package cond

import "slices"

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
	done  map[Cond]Cond
}

// Rewriter returns a rewriter that keeps all variables below floor without asking bind.
func (t *Table) Rewriter(floor Var, bind func(Var) Binding) *Rewriter {
	return &Rewriter{t, bind, max(floor, 1), map[Cond]Cond{}}
}

// Apply rewrites c.
func (r *Rewriter) Apply(c Cond) Cond {
	t := r.table
	v := t.top(c)
	if v < r.floor {
		return c
	}
	result, ok := r.done[c]
	if ok {
		return result
	}
	if !t.step() {
		return False
	}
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
		r.done[c] = result
	}
	return result
}

// Given is c with v fixed.
func (t *Table) Given(c Cond, v Var, value bool) Cond {
	return t.Rewriter(v, func(other Var) Binding {
		switch {
		case other != v:
			return Keep
		case value:
			return SetTrue
		}
		return SetFalse
	}).Apply(c)
}

// Support lists the variables from floor up on which c depends, in ascending order.
func (t *Table) Support(c Cond, floor Var) []Var {
	var vars []Var
	t.visits++
	t.seen = append(t.seen, make([]uint32, len(t.nodes)-len(t.seen))...)
	var visit func(Cond)
	visit = func(c Cond) {
		n := t.nodes[c>>1]
		if n.variable < max(floor, 1) || t.seen[c>>1] == t.visits {
			return
		}
		t.seen[c>>1] = t.visits
		vars = append(vars, n.variable)
		visit(n.low)
		visit(n.high)
	}
	visit(c)
	slices.Sort(vars)
	return slices.Compact(vars)
}
