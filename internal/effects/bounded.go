package effects

import "github.com/racevet/racevet/internal/cond"

// Each tie to a test long past can double the size of the conditions in between. So the machine bounds
// the work of every operation, and where one would cost more it makes a guess that keeps all real paths.
// The bound tightens as a trace grows, which keeps the whole near linear.

func (m *machine) allowance() int {
	switch work := m.Work(); {
	case work < 100_000:
		return 600
	case work < 300_000:
		return 100
	}
	return 8
}

// afford runs an operation on conditions, and reports false if it cost too much.
func (m *machine) afford(operation func()) bool {
	done := m.Try(m.allowance(), operation)
	if !done && (len(m.guessed) == 0 || m.guessed[len(m.guessed)-1] != len(m.Events)) {
		m.guessed = append(m.guessed, len(m.Events))
	}
	return done
}

func trivial(a, b cond.Cond) bool { return a <= cond.True || b <= cond.True || a|1 == b|1 }

// And narrows a by b, or else by something unknown.
func (m *machine) And(a, b cond.Cond) (and cond.Cond) {
	if trivial(a, b) || m.IsNew(b) {
		return m.Table.And(a, b)
	}
	if !m.afford(func() { and = m.Table.And(a, b) }) {
		return m.Table.And(a, m.newAtom(atom{}))
	}
	return and
}

// either is a or b, or else wider, which must hold wherever either does.
func (m *machine) either(a, b, wider cond.Cond) (or cond.Cond) {
	if trivial(a, b) {
		return m.Table.Or(a, b)
	}
	if !m.afford(func() { or = m.Table.Or(a, b) }) {
		return wider
	}
	return or
}

// Or joins two conditions that lie within the current call.
func (m *machine) Or(a, b cond.Cond) cond.Cond { return m.either(a, b, m.frame.call.Guard) }

// Meet takes for possible what it cannot afford to rule out.
func (m *machine) Meet(a, b cond.Cond) (meet bool) {
	if trivial(a, b) {
		return m.Table.Meet(a, b)
	}
	return !m.Try(4*m.allowance(), func() { meet = m.Table.Meet(a, b) }) || meet
}

// Implies is false where it cannot afford to tell.
func (m *machine) Implies(a, b cond.Cond) bool { return !m.Meet(a, b.Not()) }

// rejoin gives the paths after a part of before, those where c holds, has run and left the paths after.
func (m *machine) rejoin(c, after, before cond.Cond) (joined cond.Cond) {
	if !m.afford(func() { joined = m.If(c, after, before) }) {
		return before
	}
	return joined
}

// ask gives the condition that question computes, or else a new one with an unknown answer.
func (m *machine) ask(about *Value, question func() cond.Cond) (answer cond.Cond) {
	if m.afford(func() {
		answer = question()
		m.Table.And(m.guard, answer)
		m.Table.And(m.guard, answer.Not())
	}) {
		return answer
	}
	return m.guess(about)
}

// guess is a new question about a value. If that is an error, it holds where the error is not nil.
func (m *machine) guess(about *Value) cond.Cond {
	if about.CarriesError() {
		return m.newAtom(atom{relation: failure, vague: true})
	}
	return m.newAtom(atom{})
}

// maxQueryWork bounds one operation of a rule on a finished trace. Past it, the paths in question are taken not to exist.
const maxQueryWork = 20_000

func (t *Trace) query(operation func() cond.Cond) (result cond.Cond) {
	if t.finished {
		t.Renew()
	}
	t.Try(maxQueryWork, func() { result = operation() })
	return result
}

// And holds where both do.
func (t *Trace) And(a, b cond.Cond) cond.Cond {
	if trivial(a, b) {
		return t.Table.And(a, b)
	}
	return t.query(func() cond.Cond { return t.Table.And(a, b) })
}

// Or holds where either does.
func (t *Trace) Or(a, b cond.Cond) cond.Cond {
	if trivial(a, b) {
		return t.Table.Or(a, b)
	}
	return t.query(func() cond.Cond { return t.Table.Or(a, b) })
}

// Meet reports whether a and b can hold together.
func (t *Trace) Meet(a, b cond.Cond) bool {
	if trivial(a, b) {
		return t.Table.Meet(a, b)
	}
	return t.query(func() cond.Cond { return always(t.Table.Meet(a, b)) }) == cond.True
}

// Implies reports whether b holds wherever a does.
func (t *Trace) Implies(a, b cond.Cond) bool {
	return t.query(func() cond.Cond { return always(t.Table.Implies(a, b)) }) == cond.True
}

// Given is c with one variable fixed.
func (t *Trace) Given(c cond.Cond, v cond.Var, value bool) cond.Cond {
	return t.query(func() cond.Cond { return t.Table.Given(c, v, value) })
}

func (t *Trace) rewrite(r *cond.Rewriter, c cond.Cond) cond.Cond {
	return t.query(func() cond.Cond { return r.Apply(c) })
}
