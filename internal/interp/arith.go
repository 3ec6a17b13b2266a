package interp

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// Binary applies an operator.
func (m *Machine) Binary(operator string, t *flow.Type, a, b *Value) *Value {
	a, b = m.Narrow(a), m.Narrow(b)
	if t.Kind == flow.Bool {
		return m.compare(operator, a, b)
	}
	if t.Kind == flow.String {
		return m.Concat(a, b)
	}
	if a.Op == trace.OpCounter && b.Op == trace.OpConst {
		return m.Compose(trace.OpCounter, t, m.Binary(operator, t, a.Args[0], b))
	}
	if x, ok := a.Integer(); ok {
		if y, ok := b.Integer(); ok && (operator == "+" || operator == "-") {
			if operator == "-" {
				y = -y
			}
			return number(x + y)
		}
	}
	v := m.Compose(trace.OpChanged, t, a, b)
	v.Text = operator
	return v
}

func (m *Machine) compare(operator string, a, b *Value) *Value {
	if m.frame.inHeader && a.Op == trace.OpCounter {
		a = a.Args[0]
		m.noteRows(b)
	}
	if operator == ">" || operator == "<=" {
		a, b = b, a
	}
	var holds cond.Cond
	if operator == "==" || operator == "!=" {
		holds = m.Ask(a, func() cond.Cond { return m.equal(a, b).Not() }).Not()
	} else {
		holds = m.Ask(a, func() cond.Cond { return m.less(a, b) })
	}
	return m.Boolean(holds ^ cond.Of(operator == "!=" || operator == "<=" || operator == ">="))
}

func (m *Machine) unary(operator string, t *flow.Type, v *Value) *Value {
	if operator == "!" {
		return m.Boolean(m.Truth(v).Not())
	}
	return m.Binary(operator, t, zeroNumber, v)
}

func (m *Machine) Concat(parts ...*Value) *Value {
	joined := m.Compose(trace.OpText, StringType, parts...)
	text, constant := "", true
	for _, part := range parts {
		part = part.Unboxed()
		joined.NonZero = joined.NonZero || part.NonZero || part.Op == trace.OpConst && part.Text != ""
		constant = constant && part.Op == trace.OpConst && len(text) < maxText
		if constant {
			text += part.Text
		}
	}
	if constant {
		return TextValue(text)
	}
	return joined
}

// unsignedMinusOne spells ^uint32(0) and ^uint64(0), by which an unsigned atomic is lowered.
var unsignedMinusOne = []string{"4294967295", "18446744073709551615"}

// Signed splits an amount into its direction and its size.
func (m *Machine) Signed(sign int, amount *Value) (int, *trace.Term) {
	if amount == nil {
		return sign, m.Term(OneNumber)
	}
	amount = m.Narrow(m.Narrow(amount).Unboxed())
	if size, isNegative := strings.CutPrefix(amount.Text, "-"); isNegative && amount.Op == trace.OpConst {
		return -sign, m.Term(m.NewValue(Value{Op: trace.OpConst, Type: amount.Type, Text: size}))
	}
	if amount.Op == trace.OpConst && slices.Contains(unsignedMinusOne, amount.Text) {
		return -sign, m.Term(OneNumber)
	}
	if amount.Op == trace.OpChanged && (amount.Text == "-" || amount.Text == "^") && amount.Args[0].IsZeroConst() {
		return m.Signed(-sign, amount.Args[1])
	}
	return sign, m.Term(amount)
}
