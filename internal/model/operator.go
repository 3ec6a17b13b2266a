package model

import (
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/trace"
)

// operators gives the Go operator for which a function stands. One with a single operand compares it with zero.
var operators = map[string]string{
	"Add": "+", "Sub": "-", "Equal": "==", "IsZero": "==", "ConstantTimeCompare": "==", "Before": "<", "After": ">", "IsNegative": "<", "IsPositive": ">",
	"LessThan": "<", "LessThanOrEqual": "<=", "GreaterThan": ">", "GreaterThanOrEqual": ">=",
}

// operator carries out a sum or a comparison of times, decimals, big numbers or bytes, so that the result keeps its origin.
func (m *Host) operator(r *request) *interp.Value {
	number := func(text string) *interp.Value {
		return m.NewValue(interp.Value{Op: trace.OpConst, Type: interp.NumberType, Text: text})
	}
	name, operands := r.callee.Name[strings.LastIndexByte(r.callee.Name, '.')+1:], r.all()
	if r.receiver != nil && m.Likely(r.receiver).Op == trace.OpAddr { // an interface holds a pointer to the value
		if c := m.Likely(r.receiver).Cell; c.Value != nil && r.result.Kind != flow.Pointer {
			operands[0] = m.Peek(c)
		}
	}
	switch {
	case name == "Since":
		return m.Binary("-", r.result, m.now(flow.Unknown), r.arg(0))
	case name == "Until":
		return m.Binary("-", r.result, r.arg(0), m.now(flow.Unknown))
	case len(operands) < 2:
		operands = append(operands, number("0"), number("0"))[:2]
	}
	a, b := operands[len(operands)-2], operands[len(operands)-1]
	holds := func(operator string) cond.Cond { return m.Truth(m.Binary(operator, interp.BoolType, a, b)) }
	switch operator := operators[name]; {
	case operator == "+" || operator == "-":
		return m.Binary(operator, r.result, a, b)
	case r.result.Kind == flow.Bool:
		return m.Boolean(holds(operator))
	case operator == "==":
		return m.Choice(holds("=="), number("1"), number("0"))
	}
	return m.Choice(holds("<"), number("-1"), m.Choice(holds(">"), number("1"), number("0")))
}

func (m *Host) now(t *flow.Type) *interp.Value { return m.Opaque(t, "Now", nil).From(trace.FromClock) }
