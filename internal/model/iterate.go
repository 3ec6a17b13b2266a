package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// forward and backward are the iterators over a list, which they capture.
var (
	forward  = &link.Callee{Operand: &flow.Operand{Kind: flow.Function, Type: flow.Unknown}}
	backward = &link.Callee{Operand: &flow.Operand{Kind: flow.Function, Type: flow.Unknown}}
)

func (m *Host) iterator(r *request) *interp.Value {
	sequence := m.Opaque(r.result, r.callee.Name, r.args)
	if r.Has(catalog.Reversed) {
		sequence.Hint = interp.Closure(backward, r.arg(0))
	} else if m.Narrow(r.arg(0)).Type.Deref().Kind != flow.Map && m.isShortList(m.Narrow(r.arg(0))) {
		sequence.Hint = interp.Closure(forward, r.arg(0))
	}
	return sequence
}

// iterate runs the body of a loop over an iterator: for each item of a short known list, and otherwise once for all.
func (m *Host) iterate(direction *link.Callee, list, body *interp.Value) {
	if body = m.Plain(body); len(body.Params()) == 0 {
		return
	}
	lists := interp.Leaves(m.Narrow(list))
	if slices.ContainsFunc(lists, func(one *interp.Value) bool { return !m.isShortList(one) }) || !m.CanUnroll(len(lists)) {
		m.MaybeCall(body, []*interp.Value{list})
		return
	}
	m.Each(list, func(list *interp.Value) *interp.Value {
		items, _ := m.Elements(list)
		if direction == backward {
			slices.Reverse(items)
		}
		m.yield(body, items)
		return nil
	})
}

func (m *Host) isShortList(v *interp.Value) bool {
	n, known := m.LengthOf(v).Integer()
	items, complete := m.Elements(v)
	return known && complete && n == len(items) && m.CanUnroll(n)
}

// yield calls a loop's body with each item, for as long as it asks for more.
func (m *Host) yield(body *interp.Value, items []*interp.Value) {
	m.Loop = &trace.Loop{Call: m.CurrentCall(), Parent: m.Loop, Guard: m.Guard, Unrolled: true}
	goesOn := m.Guard
	for _, item := range items {
		args := []*interp.Value{m.Unknown(interp.NumberType), item}[2-len(body.Params()):]
		m.When(goesOn, func() {
			more := interp.OrNil(m.Call(body, args, interp.BoolType))
			goesOn = m.And(m.Guard, m.Truth(more))
		})
	}
	m.Loop = m.Loop.Parent
}

// search asks a callback about the one item that stands for all of a loaded list. It is nil for any other list.
func (m *Host) search(r *request) *interp.Value {
	items, complete := m.Elements(r.arg(0))
	length, accepts := m.LengthOf(r.arg(0)), m.Plain(r.arg(1))
	if !complete || len(items) != 1 || len(length.Origins) == 0 || len(accepts.Params()) != 1 {
		return nil
	}
	found := cond.False
	m.Loop = &trace.Loop{Call: m.CurrentCall(), Parent: m.Loop, Guard: m.Guard}
	m.When(m.IsZero(length).Not(), func() {
		verdict := interp.OrNil(m.Call(accepts, items, interp.BoolType))
		found = m.And(m.Guard, m.Truth(verdict))
	})
	if m.Loop = m.Loop.Parent; r.result.Kind == flow.Bool {
		return m.Boolean(found)
	}
	index := m.Unknown(r.result)
	index.IsLength = true // and so is not negative
	return m.Choice(found, index, m.NewValue(interp.Value{Op: trace.OpConst, Type: r.result, Text: "-1"}))
}

// generated is a list of what a request's callback gives first.
func (m *Host) generated(r *request) *interp.Value {
	made := m.runCallback(r, nil, nil)
	if made == nil || len(made.Members()) == 0 {
		return nil
	}
	return m.listOfValues(&flow.Type{Kind: flow.Slice, Elem: flow.Unknown}, made.Members()[:1])
}
