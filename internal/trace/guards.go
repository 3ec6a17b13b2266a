package trace

import "github.com/racevet/racevet/internal/cond"

// maxQueryWork bounds one operation of a rule on a finished trace. Past it, the paths in question are taken not to exist.
const maxQueryWork = 20_000

func (t *Trace) query(operation func() cond.Cond) (result cond.Cond) {
	if !t.Try(maxQueryWork, func() { result = operation() }) {
		return cond.False
	}
	return result
}

// And holds where both do.
func (t *Trace) And(a, b cond.Cond) cond.Cond {
	if cond.Trivial(a, b) {
		return t.Table.And(a, b)
	}
	return t.query(func() cond.Cond { return t.Table.And(a, b) })
}

// Or holds where either does.
func (t *Trace) Or(a, b cond.Cond) cond.Cond {
	if cond.Trivial(a, b) {
		return t.Table.Or(a, b)
	}
	return t.query(func() cond.Cond { return t.Table.Or(a, b) })
}

// Meet reports whether a and b can hold together.
func (t *Trace) Meet(a, b cond.Cond) bool {
	if cond.Trivial(a, b) {
		return t.Table.Meet(a, b)
	}
	return t.query(func() cond.Cond { return cond.Of(t.Table.Meet(a, b)) }) == cond.True
}

// Implies reports whether b holds wherever a does.
func (t *Trace) Implies(a, b cond.Cond) bool {
	return t.query(func() cond.Cond { return cond.Of(t.Table.Implies(a, b)) }) == cond.True
}

// Given is c with one variable fixed.
func (t *Trace) Given(c cond.Cond, v cond.Var, value bool) cond.Cond {
	return t.query(func() cond.Cond { return t.Table.Given(c, v, value) })
}

func (t *Trace) rewrite(r *cond.Rewriter, c cond.Cond) cond.Cond {
	return t.query(func() cond.Cond { return r.Apply(c) })
}
