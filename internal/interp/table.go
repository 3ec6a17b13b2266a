package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// A short list or set of constants that never changes is a switch that is written as data:
//
//	slices.Contains(cancellable, order.State)
//	_, isFinal := finalStates[order.State]

// constantItems lists the items of such a container, as it was made. It is nil for any other.
func (m *Machine) constantItems(c *Cell) []*Cell {
	if c.Outside {
		if c.origin == nil || m.Program.Mutated(c.ClassName()) {
			return nil
		}
		c = c.origin
	}
	isOpen := func(item *Cell) bool {
		return item.born != c.born || item.Key.Op != trace.OpConst || item.Value == nil || item.Value.Op == trace.OpChoice
	}
	if c.Outside || len(c.Items) > maxExclusive || (c.Value != nil && c.Value.Op != trace.OpZero) || slices.ContainsFunc(c.Items, isOpen) {
		return nil
	}
	return c.Items
}

// Lists holds where a list of constants has v in it. It reports false for any other list.
func (m *Machine) Lists(list, v *Value) (cond.Cond, bool) {
	if list = m.Narrow(list); list.Op != trace.OpAddr {
		return cond.False, false
	}
	items := m.constantItems(list.Cell)
	if len(items) == 0 || slices.ContainsFunc(items, func(item *Cell) bool { return item.Value.Op != trace.OpConst }) {
		return cond.False, false
	}
	holds := cond.False
	for _, item := range items {
		holds = m.Or(holds, m.isConstant(v, item.Value))
	}
	return holds, true
}

// lookupConstant is lookup in a set of constants, or in a table of functions. It is nil for any other map.
func (m *Machine) lookupConstant(c *Cell, key *Value, t *flow.Type) *Value {
	items := m.constantItems(c)
	isSet := t.Kind == flow.Bool || (t.Kind == flow.Struct && t.Name == "")
	if len(items) == 0 || (!isSet && t.Kind != flow.Signature) {
		return nil
	}
	found := m.Tuple(m.ZeroOf(t), falseValue)
	for _, item := range items {
		v := item.Value
		if v.Op != trace.OpConst {
			v = m.AdoptAll([]*Value{v})[0]
		} else {
			v = m.Boolean(cond.Of(v.Text == "true"))
		}
		found = m.Choice(m.isConstant(key, item.Key), m.Tuple(v, TrueValue), found)
	}
	return found
}

// isConstant holds where v equals a constant, which may be an earlier trace's.
func (m *Machine) isConstant(v, constant *Value) cond.Cond {
	own := m.NewValue(Value{Op: trace.OpConst, Type: constant.Type, Text: constant.Text})
	return m.Truth(m.Binary("==", BoolType, v, own))
}
