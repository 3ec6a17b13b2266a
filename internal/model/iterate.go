package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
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

// generated is a list of what a request's callback gives first.
func (m *Host) generated(r *request) *interp.Value {
	made := m.runCallback(r, nil, nil)
	if made == nil || len(made.Members()) == 0 {
		return nil
	}
	return m.listOfValues(&flow.Type{Kind: flow.Slice, Elem: flow.Unknown}, made.Members()[:1])
}
