package model

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// accesses handles atomics, concurrent maps and key-value stores.
func (m *Host) accesses(r *request) (*interp.Value, bool) {
	switch {
	case r.Action == catalog.Access && r.Library.Store == state.Memory:
		if r.receiver == nil && len(r.args) > 0 {
			r.receiver, r.args = r.args[0], r.args[1:]
		}
		return m.Through(r.receiver, r.receiver.Type.Elem, func(c *interp.Cell) *interp.Value { return m.atomic(r, c) }), true
	case r.Action == catalog.Access:
		return m.accessKey(m.arranged(r)), true
	case r.Action == catalog.Command:
		return m.command(m.arranged(r)), true
	case r.Action == catalog.Script:
		return m.script(m.arranged(r)), true
	}
	return nil, false
}

func kindOf(verb state.Verb) trace.Kind {
	if verb == state.Get {
		return trace.Read
	}
	return trace.Write
}

// atomic performs one operation on an atomic value or a concurrent map.
func (m *Host) atomic(r *request, c *interp.Cell) *interp.Value {
	t, written := r.result.First(), r.arg(len(r.args)-1)
	content := c
	if r.Has(catalog.Keyed) {
		content = m.Item(c, r.arg(0).Unboxed(), flow.Unknown)
	} else if c.Type.Kind == flow.Struct && !strings.HasPrefix(c.Type.Base(), "Map") {
		content = m.FieldCell(c, interp.Pointee, flow.Unknown)
	}
	if !c.Shared {
		if r.Verb == state.Set || r.Verb == state.Claim {
			m.Assign(content, written)
		} else if r.Verb == state.Get && r.result.Kind != flow.Results && content.Value != nil {
			return m.NewValue(interp.Value{Op: trace.OpUnknown, Type: t, Hint: m.Peek(content)})
		}
		return nil
	}
	e := m.MemoryEvent(kindOf(r.Verb), r.Verb, content)
	e.Atomic = true
	old := m.ResultOf(e, content, t)
	m.Epoch++
	switch r.Verb {
	case state.Add:
		e.Sign, e.Part = m.Signed(r.Sign, slices.Concat(r.args, []*interp.Value{nil})[0])
		old.ZeroIsMiss, old.Hint = false, nil
	case state.Clear:
		e.Blank = true
	case state.Claim:
		return m.claim(r, e, content, old, written)
	case state.Set, state.Take:
		if !r.Has(catalog.Keyed) || len(r.args) > 1 {
			m.DescribeWrite(e, content, written)
			m.Assign(content, written)
		}
	case state.Get:
		if callback := m.Plain(written); callback.Op == trace.OpClosure && !r.Has(catalog.Keyed) {
			m.MaybeCall(callback, []*interp.Value{old})
		}
	}
	if r.result.Kind == flow.Results && len(r.result.Args) == 2 {
		return m.Tuple(old, m.Boolean(m.Missing(e).Not()))
	}
	return old
}

// claim is LoadOrStore or CompareAndSwap.
func (m *Host) claim(r *request, e *trace.Event, content *interp.Cell, old, written *interp.Value) *interp.Value {
	lost := m.Missing(e)
	m.DescribeWrite(e, content, written)
	m.When(lost.Not(), func() { m.Assign(content, written) })
	if r.result.Kind != flow.Results {
		return m.Boolean(lost.Not())
	}
	old.ZeroIsMiss, old.NonZero = false, true
	return m.Tuple(m.Choice(lost, old, written), m.Boolean(lost))
}
