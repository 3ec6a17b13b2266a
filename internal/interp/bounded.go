package interp

import (
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/trace"
)

// Each tie to a test long past can double the size of the conditions in between. So the machine bounds
// the work of every operation, and where one would cost more it makes a guess that keeps all real paths.
// The bound tightens as a trace grows, which keeps the whole near linear.

func (m *Machine) allowance() int {
	switch work := m.Work(); {
	case work < 100_000:
		return 600
	case work < 300_000:
		return 100
	}
	return 8
}

// afford runs an operation on conditions, and reports false if it cost too much.
func (m *Machine) afford(operation func()) bool {
	done := m.Try(m.allowance(), operation)
	if !done && (len(m.Guessed) == 0 || m.Guessed[len(m.Guessed)-1] != len(m.Events)) {
		m.Guessed = append(m.Guessed, len(m.Events))
	}
	return done
}

// And narrows a by b, or else by something unknown.
func (m *Machine) And(a, b cond.Cond) (and cond.Cond) {
	if cond.Trivial(a, b) || m.IsNew(b) {
		return m.Table.And(a, b)
	}
	if !m.afford(func() { and = m.Table.And(a, b) }) {
		return m.Table.And(a, m.Undecided())
	}
	return and
}

// Either is a or b, or else wider, which must hold wherever either does.
func (m *Machine) Either(a, b, wider cond.Cond) (or cond.Cond) {
	if cond.Trivial(a, b) {
		return m.Table.Or(a, b)
	}
	if !m.afford(func() { or = m.Table.Or(a, b) }) {
		return wider
	}
	return or
}

// Or joins two conditions that lie within the current call.
func (m *Machine) Or(a, b cond.Cond) cond.Cond { return m.Either(a, b, m.frame.call.Guard) }

// Meet takes for possible what it cannot afford to rule out.
func (m *Machine) Meet(a, b cond.Cond) (meet bool) {
	if cond.Trivial(a, b) {
		return m.Table.Meet(a, b)
	}
	return !m.Try(4*m.allowance(), func() { meet = m.Table.Meet(a, b) }) || meet
}

// Implies is false where it cannot afford to tell.
func (m *Machine) Implies(a, b cond.Cond) bool { return !m.Meet(a, b.Not()) }

// rejoin gives the paths after a part of before, those where c holds, has run and left the paths after.
func (m *Machine) rejoin(c, after, before cond.Cond) (joined cond.Cond) {
	if !m.afford(func() { joined = m.If(c, after, before) }) {
		return before
	}
	return joined
}

// Ask gives the condition that question computes, or else a new one with an unknown answer.
func (m *Machine) Ask(about *Value, question func() cond.Cond) (answer cond.Cond) {
	if m.afford(func() {
		answer = question()
		m.Table.And(m.Guard, answer)
		m.Table.And(m.Guard, answer.Not())
	}) {
		return answer
	}
	return m.guess(about)
}

// guess is a new question about a value. If that is an error, it holds where the error is not nil. One that may
// tell of a miss asks anew whether the read has found nothing, which costs less than a tie to the old question.
func (m *Machine) guess(about *Value) cond.Cond {
	if !about.carriesError() {
		return m.Undecided()
	}
	fails := m.newAtom(atom{relation: trace.Failure, vague: true})
	if read := m.missedBy(about); read != nil && !m.Spent() {
		return m.Table.Or(fails, m.newAtom(atom{relation: trace.Absent, event: read}))
	}
	return fails
}

// missedBy is the latest read whose miss an error may tell of, or nil.
func (m *Machine) missedBy(err *Value) (read *trace.Event) {
	err.Search(func(v *Value) (found, descend bool) {
		if v.Op == trace.OpChoice && v.Args[0] == MissError {
			if a := m.atoms[m.Variable(v.Cond)]; a.relation == trace.Absent && a.event.Kind == trace.Read {
				read = a.event
			}
		}
		return read != nil, v.Op == trace.OpChoice
	})
	return read
}
