package effects

import (
	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// channelEvent records an effect on a channel, named after the location that holds it.
func (m *machine) channelEvent(kind Kind, channel *Value) *Event {
	e := m.emit(kind)
	if c := m.placeOf(m.narrow(channel), channel.typ); c != nil && c.shared {
		e.Resource, e.place = Resource{catalog.Memory, c.className()}, c.site()
		e.Label = shortName(e.Resource.Name)
	}
	m.epoch++
	return e
}

func (m *machine) signal(how string, channel *Value) {
	m.channelEvent(Outside, channel).Part = textValue(how)
}

// send treats an empty token put in a shared channel as a lock, which a receive from that channel frees.
func (m *machine) send(channel, v *Value) {
	if sent := m.plain(v); sent.op == opZero && sent.typ.Kind == flow.Struct {
		if e := m.channelEvent(Lock, channel); e.place != nil {
			m.open(e, &Hold{}, m.guard)
		} else {
			e.Kind = Outside
		}
		return
	}
	m.signal("send", channel)
	for _, alt := range m.alternatives(v) {
		if task := alt.value.unboxed(); task.op == opClosure {
			m.launch(Background, task, nil, false)
		}
	}
}

func (m *machine) receive(channel *Value, t *flow.Type) *Value {
	if m.likely(channel).text == "Done" && m.likely(channel).home == nil {
		m.cancelled = m.guard
		return m.opaque(t, "", nil)
	}
	e := m.channelEvent(Wait, channel)
	for _, lock := range e.Within {
		if lock.place != nil && lock.place == e.place {
			e.Kind = Unlock
			m.end(e, lock)
		}
	}
	if e.Kind == Wait && m.loop != nil && m.loop.Call == m.frame.call {
		m.loop.Waits = true
	}
	return m.opaque(t, "", nil)
}

func (m *machine) selectCase(in *flow.Instr, t *flow.Type) *Value {
	result := m.opaque(t, "", nil)
	for i := 0; i < len(in.Args); i += 2 {
		m.when(m.equal(result.args[0], number(i/2)), func() {
			channel := m.operand(in.Args[i])
			if in.Args[i] != in.Args[i+1] {
				m.send(channel, m.operand(in.Args[i+1]))
			} else if m.likely(channel).text != "After" {
				m.receive(channel, flow.Unknown)
			}
		})
	}
	return result
}
