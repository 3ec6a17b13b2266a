package effects

import (
	"github.com/racevet/racevet/internal/cond"
)

const maxAlternatives = 8

// alternative is one thing that a value may be, and when.
type alternative struct {
	when  cond.Cond
	value *Value
}

// narrow drops the arms of a choice that the current path rules out.
func (m *machine) narrow(v *Value) *Value {
	if v == nil || v.op != opChoice {
		return v
	}
	return under(v, m.guard, m.Meet)
}

// Under is v on the paths where guard holds.
func (t *Trace) Under(v *Value, guard cond.Cond) *Value { return under(v, guard, t.Meet) }

func under(v *Value, guard cond.Cond, meet func(a, b cond.Cond) bool) *Value {
	for v != nil && v.op == opChoice {
		switch {
		case !meet(guard, v.cond.Not()):
			v = v.args[0]
		case !meet(guard, v.cond):
			v = v.args[1]
		default:
			return v
		}
	}
	return v
}

// plain looks through hints, interfaces and the choices that the current path decides.
func (m *machine) plain(v *Value) *Value {
	for {
		next := m.narrow(v).known()
		if next == v {
			return v
		}
		v = next
	}
}

// likely is plain, and takes the first arm of a choice that is not nil.
func (m *machine) likely(v *Value) *Value {
	for v = m.plain(v); v.op == opChoice; {
		if first := m.plain(v.args[0]); first.op != opZero {
			v = first
		} else {
			v = m.plain(v.args[1])
		}
	}
	return v
}

// alternatives lists what v may be on the current path, up to a limit.
func (m *machine) alternatives(v *Value) []alternative {
	var found []alternative
	budget := 8 * maxAlternatives
	var visit func(*Value, cond.Cond)
	visit = func(v *Value, when cond.Cond) {
		if budget--; when == cond.False || budget < 0 {
			return
		}
		if v.op == opChoice {
			visit(v.args[0], m.And(when, v.cond))
			visit(v.args[1], m.And(when, v.cond.Not()))
			return
		}
		for i := range found {
			if found[i].value == v || v.op == opZero && found[i].value.op == opZero {
				found[i].when = m.either(found[i].when, when, m.guard)
				return
			}
		}
		if len(found) < maxAlternatives {
			found = append(found, alternative{when, v})
		}
	}
	visit(v, m.guard)
	return found
}

// each applies f to every alternative of v, on the paths where v is that one. It returns nil if f always does.
func (m *machine) each(v *Value, f func(*Value) *Value) *Value {
	if v = m.narrow(v); v.op != opChoice {
		return f(v)
	}
	outer, after := m.path, m.guard
	if outer == cond.False {
		m.path = m.guard
	}
	var result *Value
	for _, alt := range m.alternatives(v) {
		m.guard = alt.when
		result = choice(alt.when, f(alt.value), result)
		if m.guard != alt.when {
			after = m.rejoin(alt.when, m.guard, after)
		}
	}
	m.guard, m.path = after, outer
	return result
}

// across is each for an f that changes nothing. It leaves the path as it is, which costs no new conditions.
func (m *machine) across(v *Value, f func(*Value) *Value) *Value {
	budget := 2 * maxAlternatives
	var visit func(*Value) *Value
	visit = func(v *Value) *Value {
		if budget--; budget < 0 {
			return nil
		}
		if v = m.narrow(v); v.op != opChoice {
			return f(v)
		}
		return choice(v.cond, visit(v.args[0]), visit(v.args[1]))
	}
	return visit(v)
}

// when runs f on the paths where c holds.
func (m *machine) when(c cond.Cond, f func()) {
	before := m.guard
	taken := m.And(before, c)
	if taken == cond.False {
		return
	}
	m.guard = taken
	f()
	if m.guard == taken {
		m.guard = before
	} else {
		m.guard = m.rejoin(c, m.guard, before)
	}
}

// anyOf is one of the values, for no known reason.
func (m *machine) anyOf(values []*Value) *Value {
	var result *Value
	for _, v := range values {
		if result == nil {
			result = v
		} else {
			result = choice(m.newAtom(atom{}), v, result)
		}
	}
	return result
}
