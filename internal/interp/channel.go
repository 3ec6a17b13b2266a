package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// ChannelEvent records an effect on a channel, named after the location that holds it.
func (m *Machine) ChannelEvent(kind trace.Kind, channel *Value) *trace.Event {
	e := m.Emit(kind)
	if c := m.PlaceOf(m.oneChannel(channel), channel.Type); c != nil && c.Shared {
		e.Resource, e.Named = trace.Resource{Store: state.Memory, Name: c.ClassName()}, m.Locate(c.Site())
		e.Label = ShortName(e.Resource.Name)
	}
	m.Epoch++
	return e
}

// oneChannel is the channel that was just made, where it may also be the one that was found in its place.
func (m *Machine) oneChannel(channel *Value) *Value {
	channel = m.Narrow(channel)
	leaves := Leaves(channel)
	if i := slices.IndexFunc(leaves, func(v *Value) bool { return v.Op == trace.OpAddr && v.Cell.Shared }); i >= 0 && len(leaves) == 2 {
		return leaves[i]
	}
	return channel
}

func (m *Machine) signal(how string, channel *Value) *trace.Event {
	e := m.ChannelEvent(trace.Outside, channel)
	e.Part = m.Term(TextValue(how))
	return e
}

// send treats an empty token put in a shared channel as a lock, which a receive from that channel frees.
func (m *Machine) send(channel, v *Value) {
	if sent := m.Plain(v); sent.Op == trace.OpZero && sent.Type.Kind == flow.Struct {
		if e := m.ChannelEvent(trace.Lock, channel); e.Named != nil {
			m.OpenSpan(e, &trace.Hold{Shared: m.AdmitsSeveral(m.oneChannel(channel), OneNumber)}, m.Guard)
		} else {
			e.Kind = trace.Outside
		}
		return
	}
	e := m.signal("send", channel)
	m.loosenCaptures(v)
	for _, task := range m.Launch(trace.Background, v, nil, nil) {
		task.Queued, task.Queue = true, e.Resource
	}
}

// Semaphore is a pointer to a new semaphore of type t.
func (m *Machine) Semaphore(t *flow.Type, size *Value) *Value {
	c := m.newObject(t)
	c.Allocated, c.capacity = true, m.Narrow(size)
	return m.AddressOf(c)
}

// AdmitsSeveral reports whether a channel or a semaphore has room for two holders of a weight. One that
// is meant as a mutex has a constant size, so a size that is computed counts as room.
func (m *Machine) AdmitsSeveral(semaphore, weight *Value) bool {
	each, known := m.Plain(weight).Integer()
	for c := m.Plain(semaphore).Cell; c != nil && known; c = c.origin {
		if c.capacity != nil && c.Parent == nil {
			size, constant := c.capacity.Known().Integer()
			return size >= 2*each || (!constant && each == 1)
		}
	}
	return false
}

// The texts by which a Host marks the channel of a context, and one that fires once.
const (
	DoneChannel    = "(done)"
	TimeoutChannel = "(timeout)"
)

func (m *Machine) receive(channel *Value, t *flow.Type) *Value {
	if m.Likely(channel).Text == DoneChannel {
		m.Cancelled = m.Guard
		return m.Opaque(t, "", nil)
	}
	e := m.ChannelEvent(trace.Wait, channel)
	for _, lock := range e.Within {
		if lock.Named != nil && lock.Named == e.Named {
			e.Kind = trace.Unlock
			m.EndSpan(e, lock)
		}
	}
	if e.Kind == trace.Wait {
		m.Awaits(m.Likely(channel).Op != trace.OpAddr)
	}
	return m.Opaque(t, "", nil).From(trace.FromInput)
}

func (m *Machine) selectCase(in *flow.Instr, t *flow.Type) *Value {
	result := m.Opaque(t, "", nil)
	for _, received := range result.Args[1:] {
		received.From(trace.FromInput)
	}
	for i := 0; i < len(in.Args); i += 2 {
		m.When(m.equal(result.Args[0], number(i/2)), func() {
			channel := m.operand(in.Args[i])
			if in.Args[i] != in.Args[i+1] {
				m.send(channel, m.operand(in.Args[i+1]))
			} else if m.Likely(channel).Text != TimeoutChannel {
				m.receive(channel, flow.Unknown)
			}
		})
	}
	return result
}
