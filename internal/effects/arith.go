package effects

import (
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

func (m *machine) binary(operator string, t *flow.Type, a, b *Value) *Value {
	a, b = m.narrow(a), m.narrow(b)
	if t.Kind == flow.Bool {
		return m.compare(operator, a, b)
	}
	if t.Kind == flow.String {
		return concat(a, b)
	}
	if a.op == opCounter && b.op == opConst {
		return compose(opCounter, t, m.binary(operator, t, a.args[0], b))
	}
	if x, ok := a.integer(); ok {
		if y, ok := b.integer(); ok && (operator == "+" || operator == "-") {
			if operator == "-" {
				y = -y
			}
			return number(x + y)
		}
	}
	v := compose(opChanged, t, a, b)
	v.text = operator
	return v
}

func (m *machine) compare(operator string, a, b *Value) *Value {
	if m.frame.inHeader && a.op == opCounter {
		a = a.args[0]
	}
	if operator == ">" || operator == "<=" {
		a, b = b, a
	}
	var holds cond.Cond
	if operator == "==" || operator == "!=" {
		holds = m.ask(a, func() cond.Cond { return m.equal(a, b).Not() }).Not()
	} else {
		holds = m.ask(a, func() cond.Cond { return m.less(a, b) })
	}
	return boolean(holds ^ always(operator == "!=" || operator == "<=" || operator == ">="))
}

func (m *machine) unary(operator string, t *flow.Type, v *Value) *Value {
	if operator == "!" {
		return boolean(m.truth(v).Not())
	}
	return m.binary(operator, t, zeroNumber, v)
}

func concat(parts ...*Value) *Value {
	joined := compose(opText, stringType, parts...)
	text, constant := "", true
	for _, part := range parts {
		part = part.unboxed()
		joined.nonZero = joined.nonZero || part.nonZero || part.op == opConst && part.text != ""
		constant = constant && part.op == opConst && len(text) < maxText
		if constant {
			text += part.text
		}
	}
	if constant {
		return textValue(text)
	}
	return joined
}

// signed splits an amount into its direction and its size.
func (m *machine) signed(sign int, amount *Value) (int, *Value) {
	if amount == nil {
		return sign, oneNumber
	}
	amount = m.narrow(m.narrow(amount).unboxed())
	if n, ok := amount.integer(); ok && n < 0 {
		return -sign, number(-n)
	}
	if amount.op == opChanged && (amount.text == "-" || amount.text == "^") && amount.args[0].isZeroConst() {
		return m.signed(-sign, amount.args[1])
	}
	return sign, amount
}
