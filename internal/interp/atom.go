package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// atom is the meaning of a variable in path conditions.
type atom struct {
	relation trace.Relation
	x, y     *Value
	event    *trace.Event
	// when holds where the answer is true, which may take more than the variable.
	when cond.Cond
	// vague marks a failure that stands for a question which cost too much.
	vague bool
	gates bool // as in trace.Atom
	instr *flow.Instr
}

// asksInput reports whether the question is about nothing but what the request brings.
func (a atom) asksInput() bool {
	if a.relation != trace.Equal && a.relation != trace.Less {
		return false
	}
	return a.x.Source|a.y.Source == trace.FromInput && len(a.x.Origins)+len(a.y.Origins) == 0
}

type atomKey struct {
	relation trace.Relation
	x, y     *Value
	text     string
}

func (m *Machine) newAtom(a atom) cond.Cond {
	v, c := m.NewVar()
	a.when, a.instr, a.gates = c, m.frame.instr, m.inMiddleware
	m.atoms = append(m.atoms, a)
	if a.relation == trace.Absent {
		a.event.Questions = append(a.event.Questions, v)
	}
	if a.relation == trace.Equal || a.relation == trace.Less {
		for _, origin := range MergeOrigins(a.x.Origins, a.y.Origins) {
			if tests := origin.Event.Questions; len(tests) == 0 || tests[len(tests)-1] != v {
				origin.Event.Questions = append(tests, v)
			}
		}
	}
	return c
}

// relate gives one variable to one question, however often it is asked.
func (m *Machine) relate(relation trace.Relation, x, y *Value) cond.Cond {
	key := atomKey{relation: relation, x: x, y: y}
	if x.Op == trace.OpConst {
		key.x, key.text = nil, x.Text
	} else if y.Op == trace.OpConst {
		key.y, key.text = nil, y.Text
	}
	c, ok := m.related[key]
	if !ok {
		c = m.newAtom(atom{relation: relation, x: x, y: y})
		m.related[key] = c
	}
	return c
}

func (m *Machine) Missing(e *trace.Event) cond.Cond {
	if e.Missing == cond.False {
		e.Missing = m.newAtom(atom{relation: trace.Absent, event: e})
	}
	return e.Missing
}

func (m *Machine) Failed(e *trace.Event) cond.Cond {
	if e.Failed == cond.False {
		e.Failed = m.newAtom(atom{relation: trace.Failure, event: e})
	}
	return e.Failed
}

// Undecided is a new question, of which nothing is known.
func (m *Machine) Undecided() cond.Cond { return m.newAtom(atom{}) }

// FailsAgain is a new question whether e fails, for a result that is read bit by bit.
func (m *Machine) FailsAgain(e *trace.Event) cond.Cond {
	return m.newAtom(atom{relation: trace.Failure, event: e})
}

// Truth holds where v is not zero.
func (m *Machine) Truth(v *Value) cond.Cond {
	if v = m.Narrow(v); v.Op == trace.OpBool && m.IsNew(v.Cond) || v.Op == trace.OpConst || v.Op == trace.OpZero {
		return m.IsZero(v).Not()
	}
	return m.Ask(v, func() cond.Cond { return m.IsZero(v).Not() })
}

func (m *Machine) IsZero(v *Value) cond.Cond {
	switch v.Op {
	case trace.OpConst, trace.OpZero:
		return cond.Of(v.IsZeroConst())
	case trace.OpBool:
		return v.Cond.Not()
	case trace.OpAddr, trace.OpClosure, trace.OpBoxed, trace.OpError, trace.OpContext, trace.OpEncoded:
		return cond.False
	case trace.OpHandle:
		return v.Handle().Absent()
	}
	switch {
	case v.NonZero:
		return cond.False
	case v.ZeroIsMiss:
		return m.Missing(v.Event)
	case v.Type.Kind > flow.String:
		return m.equalsConst(v, NilValue)
	}
	return m.equalsConst(v, m.ZeroOf(v.Type))
}

// equalsConst caches its answers on v, and keeps those for different constants from holding together.
func (m *Machine) equalsConst(v, constant *Value) cond.Cond {
	text, zero := constant.Text, constant.IsZeroConst()
	if zero {
		text = ""
	}
	compared := 0
	for known, when := range v.equalities {
		if known == text {
			return when
		}
		compared++
	}
	var when cond.Cond
	switch {
	case v.Op == trace.OpChoice && !isDiffuse(v, zero):
		// Once the work is spent no answer is kept, so going on would walk every path through choices that share their arms.
		if m.Spent() || !m.afford(func() { when = m.If(v.Cond, m.equal(v.Args[0], constant), m.equal(v.Args[1], constant)) }) {
			when = m.guess(v) ^ cond.Of(zero)
		}
	case zero && v.Type.Failure && v.Op == trace.OpUnknown:
		when = m.newAtom(atom{relation: trace.Failure, x: v, event: v.Event}).Not()
	default:
		when = m.newAtom(atom{relation: trace.Equal, x: v, y: constant})
		defer func(index int) { m.atoms[index].when = when }(len(m.atoms) - 1)
		when = m.And(when, m.equalsOther(v).Not())
		if v.ZeroIsMiss {
			when = m.And(when, m.Missing(v.Event).Not())
		}
	}
	if compared < 4*maxExclusive && !m.Spent() {
		m.remember(v, note{name: text, when: when})
	}
	return when
}

// maxExclusive is the number of constants that a value is known not to equal at once.
const maxExclusive = 12

// equalsOther holds where v equals one of the latest constants with which it has been compared.
func (m *Machine) equalsOther(v *Value) cond.Cond {
	var room [maxExclusive]cond.Cond
	latest, others := room[:0], cond.False
	for _, when := range v.equalities {
		if len(latest) < maxExclusive && v.Op != trace.OpChoice {
			latest = append(latest, when)
		}
	}
	for _, when := range slices.Backward(latest) {
		others = m.Or(others, when)
	}
	return others
}

// RuledOut lists the constants with which v has been compared, and which it is not on the current path.
func (m *Machine) RuledOut(v *Value) (texts []string) {
	for text, when := range m.Narrow(m.Narrow(v).Unboxed()).equalities {
		if !m.Meet(m.Guard, when) {
			texts = append(texts, text)
		}
	}
	return texts
}

// isDiffuse reports whether v is a choice among so many open values that it is better asked about as a whole.
// A new question about each would tie new variables to the old ones that choose, which grows exponentially.
// forZero says that the question is whether it is zero, which a value that tells a miss has a variable for.
func isDiffuse(v *Value, forZero bool) bool {
	if v.Op != trace.OpChoice || v.Type.Kind > flow.String || v.Type.Kind == flow.Opaque {
		return false
	}
	open, all := 0, 0
	visitLeaves(v, func(leaf *Value) bool {
		if leaf.Op != trace.OpConst && leaf.Op != trace.OpBool && (!forZero || !leaf.ZeroIsMiss) {
			open++
		}
		all++
		return open <= maxCorrelated && all < maxAlternatives
	})
	return open > maxCorrelated
}

func (v *Value) hasIdentity() bool {
	return v.Op == trace.OpConst || v.Op == trace.OpError || v.Op == trace.OpAddr
}

// standsForMany reports whether v is from a list of rows. One value stands for all of those, so two uses of it may differ.
func (v *Value) standsForMany() bool {
	return slices.ContainsFunc(v.Origins, func(o trace.Origin) bool { return o.Event.Many })
}

func (m *Machine) equal(a, b *Value) cond.Cond {
	if a.Op == trace.OpZero || a.Op == trace.OpConst && b.Op != trace.OpZero || b.Op == trace.OpChoice && a.Op != trace.OpChoice {
		a, b = b, a
	}
	if b.IsZeroConst() && a.Op != trace.OpBoxed || b.Op == trace.OpZero {
		return m.IsZero(a)
	}
	a, b = a.Unboxed(), b.Unboxed()
	switch {
	case a == b && !a.standsForMany():
		return cond.True
	case a == b:
		return m.Undecided()
	case a.hasIdentity() && b.hasIdentity():
		return cond.Of(a.Op == b.Op && a.Text == b.Text && (a.Text != "" || a.Op == trace.OpConst))
	case a.Op == trace.OpConst || a.Op == trace.OpZero:
		return m.relate(trace.Equal, b, a)
	case b.Op == trace.OpConst && b.Type.Kind == flow.Bool:
		return m.IsZero(a) ^ cond.Of(b.Text == "true")
	case b.Op == trace.OpConst && b.Text == "1" && a.ZeroIsMiss && a.IsLength && a.Text == Affected:
		return m.IsZero(a).Not()
	case b.Op == trace.OpConst:
		return m.equalsConst(a, b)
	case a.Op == trace.OpChoice && b.hasIdentity():
		return m.Spread(a, func(a *Value) cond.Cond { return m.equal(a, b) })
	case b.Op == trace.OpError:
		return m.And(m.relate(trace.Equal, a, b), m.IsZero(a).Not())
	}
	return m.relate(trace.Equal, a, b)
}

// Spread asks a question of each alternative of v.
func (m *Machine) Spread(v *Value, ask func(*Value) cond.Cond) cond.Cond {
	answer := cond.False
	budget := 256
	var visit func(*Value, cond.Cond)
	visit = func(v *Value, when cond.Cond) {
		switch budget--; {
		case when == cond.False:
		case v.Op != trace.OpChoice:
			answer = m.Or(answer, m.And(when, ask(v)))
		case budget < 0:
			answer = m.Or(answer, m.And(when, m.Undecided()))
		default:
			visit(v.Args[0], m.And(when, v.Cond))
			visit(v.Args[1], m.And(when, v.Cond.Not()))
		}
	}
	visit(v, m.Guard)
	return answer
}

// neverNegative reports whether v is a length, or the primary key of a row that was read.
func (v *Value) neverNegative() bool {
	return v.IsLength || (v.ZeroIsMiss && v.Op == trace.OpResult && v.Text != "")
}

func (m *Machine) less(a, b *Value) cond.Cond {
	x, xKnown := a.Integer()
	y, yKnown := b.Integer()
	switch {
	case xKnown && yKnown:
		return cond.Of(x < y)
	case isDiffuse(a, yKnown && y <= 1) || isDiffuse(b, xKnown && x <= 0):
	case a.Op == trace.OpChoice && b.Op != trace.OpChoice:
		return m.Spread(a, func(a *Value) cond.Cond { return m.less(a, b) })
	case b.Op == trace.OpChoice && a.Op != trace.OpChoice:
		return m.Spread(b, func(b *Value) cond.Cond { return m.less(a, b) })
	case xKnown && b.neverNegative() && x <= 0:
		return m.Or(cond.Of(x < 0), m.IsZero(b).Not())
	case yKnown && a.neverNegative() && y <= 1:
		return m.And(cond.Of(y == 1), m.IsZero(a))
	}
	return m.relate(trace.Less, a, b)
}

// Affected is the text of a value that counts the rows which an operation matched.
const Affected = "(rows)"
