package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// A value may be so many things before the rest are widened to an unknown one. Functions, and what may hold
// them, get far more room than data, since each leads to code that would otherwise go unseen.
const (
	maxAlternatives = 8
	maxTargets      = 256
)

func limitFor(t *flow.Type) int {
	if t.Kind == flow.Signature || (t.Kind == flow.Interface && t.Name != "" && !t.Failure) {
		return maxTargets
	}
	return maxAlternatives
}

// widened cuts a list of values of type t to its limit, with rest standing for those that are left out.
func (m *Machine) widened(values []*Value, t *flow.Type, rest func() *Value) []*Value {
	if limit := limitFor(t); len(values) > limit {
		return append(values[:limit:limit], rest())
	}
	return values
}

// alternative is one thing that a value may be, and when.
type alternative struct {
	when  cond.Cond
	Value *Value
}

// Narrow drops the arms of a choice that the current path rules out.
func (m *Machine) Narrow(v *Value) *Value {
	if v == nil || v.Op != trace.OpChoice {
		return v
	}
	return Under(v, m.Guard, m.Meet)
}

func Under(v *Value, guard cond.Cond, meet func(a, b cond.Cond) bool) *Value {
	for v != nil && v.Op == trace.OpChoice {
		switch {
		case !meet(guard, v.Cond.Not()):
			v = v.Args[0]
		case !meet(guard, v.Cond):
			v = v.Args[1]
		default:
			return v
		}
	}
	return v
}

// Plain looks through hints, interfaces and the choices that the current path decides.
func (m *Machine) Plain(v *Value) *Value {
	for {
		next := m.Narrow(v).Known()
		if next == v {
			return v
		}
		v = next
	}
}

// Likely is plain, and takes the first arm of a choice that is not nil.
func (m *Machine) Likely(v *Value) *Value {
	for v = m.Plain(v); v.Op == trace.OpChoice; {
		if first := m.Plain(v.Args[0]); first.Op != trace.OpZero {
			v = first
		} else {
			v = m.Plain(v.Args[1])
		}
	}
	return v
}

// Alternatives lists what v may be on the current path.
func (m *Machine) Alternatives(v *Value) []alternative { return m.arms(v, maxAlternatives, false) }

// known is alternatives for a function or an interface that is to be called, with hints taken for the truth.
func (m *Machine) known(v *Value) []alternative { return m.arms(v, maxTargets, true) }

// arms lists the arms of a choice. Past limit, the last one is an unknown value that stands for the rest.
func (m *Machine) arms(v *Value, limit int, byHints bool) []alternative {
	var found []alternative
	budget, rest := 8*limit, cond.False
	var visit func(*Value, cond.Cond)
	visit = func(v *Value, when cond.Cond) {
		if byHints {
			v = v.hinted()
		}
		i := slices.IndexFunc(found, func(alt alternative) bool {
			return alt.Value == v || (v.Op == trace.OpZero && alt.Value.Op == trace.OpZero)
		})
		switch budget--; {
		case when == cond.False:
		case v.Op == trace.OpChoice && budget > 0:
			visit(v.Args[0], m.And(when, v.Cond))
			visit(v.Args[1], m.And(when, v.Cond.Not()))
		case i >= 0:
			found[i].when = m.Either(found[i].when, when, m.Guard)
		case v.Op != trace.OpChoice && len(found) < limit:
			found = append(found, alternative{when, v})
		default:
			rest = m.Either(rest, when, m.Guard)
		}
	}
	if visit(v, m.Guard); rest != cond.False {
		found = append(found, alternative{rest, v.widened()})
	}
	return found
}

// widened is an unknown value that derives from all that v does.
func (v *Value) widened() *Value {
	return &Value{Op: trace.OpUnknown, Type: v.Type, Origins: v.Origins, Source: v.Source | trace.FromGuess}
}

// Each applies f to every alternative of v, on the paths where v is that one. It returns nil if f always does.
func (m *Machine) Each(v *Value, f func(*Value) *Value) *Value {
	if v = m.Narrow(v); v.Op != trace.OpChoice {
		return f(v)
	}
	return m.among(m.Alternatives(v), f)
}

func (m *Machine) among(alternatives []alternative, f func(*Value) *Value) *Value {
	outer, after := m.path, m.Guard
	if outer == cond.False {
		m.path = m.Guard
	}
	var result *Value
	for _, alt := range alternatives {
		m.Guard = alt.when
		result = m.Choice(alt.when, f(alt.Value), result)
		if m.Guard != alt.when {
			after = m.rejoin(alt.when, m.Guard, after)
		}
	}
	m.Guard, m.path = after, outer
	return result
}

// Across is each for an f that changes nothing. It leaves the path as it is, which costs no new conditions.
func (m *Machine) Across(v *Value, f func(*Value) *Value) *Value {
	budget := 4 * maxAlternatives
	var visit func(*Value) *Value
	visit = func(v *Value) *Value {
		if v = m.Narrow(v); v.Op != trace.OpChoice {
			return f(v)
		}
		if budget--; budget < 0 {
			return f(v.widened())
		}
		return m.Choice(v.Cond, visit(v.Args[0]), visit(v.Args[1]))
	}
	return visit(v)
}

// When runs f on the paths where c holds.
func (m *Machine) When(c cond.Cond, f func()) {
	before := m.Guard
	taken := m.And(before, c)
	if taken == cond.False {
		return
	}
	m.Guard = taken
	f()
	if m.Guard == taken {
		m.Guard = before
	} else {
		m.Guard = m.rejoin(c, m.Guard, before)
	}
}

// AnyOf is one of the values, for no known reason. It is nil if there are none.
func (m *Machine) AnyOf(values []*Value) *Value {
	switch len(values) {
	case 0:
		return nil
	case 1:
		return values[0]
	}
	half := len(values) / 2
	later, earlier := m.AnyOf(values[half:]), m.AnyOf(values[:half])
	return m.Choice(m.Undecided(), later, earlier)
}
