package effects

import (
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// Relation is what a branch asks.
type Relation uint8

// The relations.
const (
	free    Relation = iota
	failure          // an operation failed
	Absent           // a read found nothing, or zero
	Equal            // X is Y
	Less             // X is below Y
)

// atom is the meaning of a variable in path conditions.
type atom struct {
	relation Relation
	x, y     *Value
	event    *Event
	// when holds where the answer is true, which may take more than the variable.
	when cond.Cond
	// vague marks a failure that stands for a question which cost too much.
	vague bool
}

type atomKey struct {
	relation Relation
	x, y     *Value
	text     string
}

func (m *machine) newAtom(a atom) cond.Cond {
	v, c := m.NewVar()
	a.when = c
	m.atoms = append(m.atoms, a)
	if a.relation == Absent {
		a.event.tests = append(a.event.tests, v)
	}
	if a.relation == Equal || a.relation == Less {
		for _, origin := range mergeOrigins(a.x.origins, a.y.origins) {
			if tests := origin.Event.tests; len(tests) == 0 || tests[len(tests)-1] != v {
				origin.Event.tests = append(tests, v)
			}
		}
	}
	return c
}

// relate gives one variable to one question, however often it is asked.
func (m *machine) relate(relation Relation, x, y *Value) cond.Cond {
	key := atomKey{relation: relation, x: x, y: y}
	if x.op == opConst {
		key.x, key.text = nil, x.text
	} else if y.op == opConst {
		key.y, key.text = nil, y.text
	}
	c, ok := m.related[key]
	if !ok {
		c = m.newAtom(atom{relation: relation, x: x, y: y})
		m.related[key] = c
	}
	return c
}

func (m *machine) missing(e *Event) cond.Cond {
	if e.Missing == cond.False {
		e.Missing = m.newAtom(atom{relation: Absent, event: e})
	}
	return e.Missing
}

func (m *machine) failed(e *Event) cond.Cond {
	if e.Failed == cond.False {
		e.Failed = m.newAtom(atom{relation: failure, event: e})
	}
	return e.Failed
}

// truth holds where v is not zero.
func (m *machine) truth(v *Value) cond.Cond {
	if v = m.narrow(v); v.op == opBool && m.IsNew(v.cond) || v.op == opConst || v.op == opZero {
		return m.isZero(v).Not()
	}
	return m.ask(v, func() cond.Cond { return m.isZero(v).Not() })
}

func (m *machine) isZero(v *Value) cond.Cond {
	switch v.op {
	case opConst, opZero:
		return always(v.isZeroConst())
	case opBool:
		return v.cond.Not()
	case opAddr, opClosure, opBoxed, opError, opContext, opEncoded:
		return cond.False
	case opHandle:
		if e := v.handle.event; e != nil && e.Kind == Lock {
			return m.Or(e.Failed, e.Missing)
		}
		return cond.False
	}
	switch {
	case v.nonZero:
		return cond.False
	case v.zeroIsMiss:
		return m.missing(v.event)
	}
	return m.equalsConst(v, zeroOf(v.typ))
}

func always(b bool) cond.Cond {
	if b {
		return cond.True
	}
	return cond.False
}

// equalsConst caches its answers on v, and keeps those for different constants from holding together.
func (m *machine) equalsConst(v, constant *Value) cond.Cond {
	const maxExclusive = 12
	text, zero := constant.text, constant.isZeroConst()
	if zero {
		text = ""
	}
	others := cond.False
	for i, known := range v.equals {
		if known.text == text {
			return known.when
		}
		if i < maxExclusive && v.op != opChoice {
			others = m.Or(others, known.when)
		}
	}
	var when cond.Cond
	switch {
	case v.op == opChoice:
		if !m.afford(func() { when = m.If(v.cond, m.equal(v.args[0], constant), m.equal(v.args[1], constant)) }) {
			when = m.guess(v) ^ always(zero)
		}
	case zero && v.typ.Failure && v.op == opUnknown:
		when = m.newAtom(atom{relation: failure, x: v, event: v.event}).Not()
	default:
		when = m.newAtom(atom{relation: Equal, x: v, y: constant})
		defer func(index int) { m.atoms[index].when = when }(len(m.atoms) - 1)
		when = m.And(when, others.Not())
		if v.zeroIsMiss {
			when = m.And(when, m.missing(v.event).Not())
		}
	}
	if len(v.equals) < 4*maxExclusive {
		v.equals = append(v.equals, equality{text, when})
	}
	return when
}

func (v *Value) hasIdentity() bool {
	return v.op == opConst || v.op == opError || v.op == opAddr
}

func (m *machine) equal(a, b *Value) cond.Cond {
	if a.op == opZero || a.op == opConst && b.op != opZero || b.op == opChoice && a.op != opChoice {
		a, b = b, a
	}
	if b.isZeroConst() && a.op != opBoxed || b.op == opZero {
		return m.isZero(a)
	}
	a, b = a.unboxed(), b.unboxed()
	switch {
	case a == b:
		return cond.True
	case a.hasIdentity() && b.hasIdentity():
		return always(a.op == b.op && a.text == b.text && (a.text != "" || a.op == opConst))
	case a.op == opConst || a.op == opZero:
		return m.relate(Equal, b, a)
	case b.op == opConst && b.typ.Kind == flow.Bool:
		return m.isZero(a) ^ always(b.text == "true")
	case b.op == opConst && b.text == "1" && a.zeroIsMiss && a.isLength && a.text == affected:
		return m.isZero(a).Not()
	case b.op == opConst:
		return m.equalsConst(a, b)
	case a.op == opChoice && b.hasIdentity():
		return m.spread(a, func(a *Value) cond.Cond { return m.equal(a, b) })
	case b.op == opError:
		return m.And(m.relate(Equal, a, b), m.isZero(a).Not())
	}
	return m.relate(Equal, a, b)
}

// spread asks a question of each alternative of v.
func (m *machine) spread(v *Value, ask func(*Value) cond.Cond) cond.Cond {
	answer := cond.False
	budget := 256
	var visit func(*Value, cond.Cond)
	visit = func(v *Value, when cond.Cond) {
		switch budget--; {
		case when == cond.False:
		case v.op != opChoice:
			answer = m.Or(answer, m.And(when, ask(v)))
		case budget < 0:
			answer = m.Or(answer, m.And(when, m.newAtom(atom{})))
		default:
			visit(v.args[0], m.And(when, v.cond))
			visit(v.args[1], m.And(when, v.cond.Not()))
		}
	}
	visit(v, m.guard)
	return answer
}

func (m *machine) less(a, b *Value) cond.Cond {
	x, xKnown := a.integer()
	y, yKnown := b.integer()
	switch {
	case xKnown && yKnown:
		return always(x < y)
	case a.op == opChoice && b.op != opChoice:
		return m.spread(a, func(a *Value) cond.Cond { return m.less(a, b) })
	case b.op == opChoice && a.op != opChoice:
		return m.spread(b, func(b *Value) cond.Cond { return m.less(a, b) })
	case xKnown && b.isLength && x <= 0:
		return m.Or(always(x < 0), m.isZero(b).Not())
	case yKnown && a.isLength && y <= 1:
		return m.And(always(y == 1), m.isZero(a))
	}
	return m.relate(Less, a, b)
}

// isError is errors.Is.
func (m *machine) isError(err, target *Value) cond.Cond {
	target = m.narrow(target)
	return m.spread(err, func(err *Value) cond.Cond {
		is := m.equal(err, target)
		if err.op == opError {
			for _, wrapped := range err.args {
				is = m.Or(is, m.isError(wrapped, target))
			}
		}
		return is
	})
}
