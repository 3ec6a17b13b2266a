package effects

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/luatext"
)

// accesses handles atomics, concurrent maps and key-value stores.
func (m *machine) accesses(r *request) (*Value, bool) {
	switch {
	case r.Action == catalog.Access && r.Library.Store == catalog.Memory:
		if r.receiver == nil && len(r.args) > 0 {
			r.receiver, r.args = r.args[0], r.args[1:]
		}
		return m.through(r.receiver, r.receiver.typ.Elem, func(c *cell) *Value { return m.atomic(r, c) }), true
	case r.Action == catalog.Access:
		return m.accessKey(r), true
	case r.Action == catalog.Command:
		return m.command(r), true
	case r.Action == catalog.Script:
		return m.script(r), true
	}
	return nil, false
}

func kindOf(verb catalog.Verb) Kind {
	if verb == catalog.Get {
		return Read
	}
	return Write
}

// atomic performs one operation on an atomic value or a concurrent map.
func (m *machine) atomic(r *request, c *cell) *Value {
	t, written := firstResult(r.result), r.arg(len(r.args)-1)
	content := c
	if r.Has(catalog.Keyed) {
		content = m.item(c, r.arg(0).unboxed(), flow.Unknown)
	} else if c.typ.Kind == flow.Struct && !strings.HasPrefix(c.typ.Base(), "Map") {
		content = m.fieldCell(c, pointee, flow.Unknown)
	}
	if !c.shared {
		if r.Verb == catalog.Set || r.Verb == catalog.Claim {
			m.assign(content, written)
		} else if r.Verb == catalog.Get && r.result.Kind != flow.Results && content.value != nil {
			return &Value{op: opUnknown, typ: t, hint: m.peek(content)}
		}
		return nil
	}
	e := m.memoryEvent(kindOf(r.Verb), r.Verb, content)
	e.Atomic = true
	old := m.resultOf(e, content, t)
	m.epoch++
	switch r.Verb {
	case catalog.Add:
		e.Sign, e.Part = m.signed(r.Sign, slices.Concat(r.args, []*Value{nil})[0])
		old.zeroIsMiss, old.hint = false, nil
	case catalog.Clear:
		e.Blank = true
	case catalog.Claim:
		return m.claim(r, e, old, written)
	case catalog.Set, catalog.Take:
		if !r.Has(catalog.Keyed) || len(r.args) > 1 {
			m.describeWrite(e, written)
			m.assign(content, written)
		}
	case catalog.Get:
		if callback := m.plain(written); callback.op == opClosure && !r.Has(catalog.Keyed) {
			m.maybeCall(callback, []*Value{old})
		}
	}
	if r.result.Kind == flow.Results && len(r.result.Args) == 2 {
		return tuple(old, boolean(m.missing(e).Not()))
	}
	return old
}

// claim is LoadOrStore or CompareAndSwap.
func (m *machine) claim(r *request, e *Event, old, written *Value) *Value {
	lost := m.missing(e)
	m.describeWrite(e, written)
	m.when(lost.Not(), func() { m.assign(e.target, written) })
	if r.result.Kind != flow.Results {
		return boolean(lost.Not())
	}
	old.zeroIsMiss, old.nonZero = false, true
	return tuple(choice(lost, old, written), boolean(lost))
}

func (m *machine) keyEvent(f catalog.Func, key *Value, tx *Event) *Event {
	e := m.emit(kindOf(f.Verb))
	e.Verb, e.Key, e.Tx, e.Counts = f.Verb, m.narrow(key), tx, f.Has(catalog.Counts)
	e.Resource = Resource{catalog.Keys, m.keyPattern(key)}
	e.Label, e.missIsError = e.Resource.Name, f.Has(catalog.MissIsError)
	m.stores = append(m.stores, m.pos())
	return e
}

func (m *machine) accessKey(r *request) *Value {
	h := m.handleOf(r.receiver, r.Library)
	if r.Has(catalog.ManyKeys) && len(r.args) > 1 {
		for _, key := range r.args[1:] {
			m.keyEvent(r.Func, key, m.txOf(h, r))
		}
	}
	e := m.keyEvent(r.Func, r.arg(0), m.txOf(h, r))
	if e.InProcess = r.Library.InProcess; e.InProcess && e.Resource.Name == AnyKey && r.receiver != nil && m.narrow(r.receiver).home != nil {
		// An in-memory cache is known by the field that holds it.
		e.Resource.Name = "{" + shortName(m.narrow(r.receiver).home.className()) + "}"
		e.Label = e.Resource.Name
	}
	rest := r.args[min(1, len(r.args)):]
	if r.Has(catalog.Keyed) && e.Verb == catalog.Set {
		m.describeFields(e, rest)
	}
	if r.Has(catalog.Keyed) && len(rest) > 0 {
		e.Part, rest = m.narrow(rest[0].unboxed()), rest[1:]
	}
	switch e.Verb {
	case catalog.Add:
		e.Sign, e.Value = m.signed(r.Sign, slices.Concat(rest, []*Value{nil})[0])
	case catalog.Rename:
		e.Value = textValue(m.keyPattern(r.arg(1)))
	case catalog.Set, catalog.Claim, catalog.Insert, catalog.Remove:
		m.describeSet(e, rest)
	}
	e.missIsError = e.missIsError || e.Verb == catalog.Claim && r.result.Failure
	m.lease(e)
	return m.outcome(e, r.result, r.Func, h)
}

// lease treats a key that is claimed as a lock, which its winner holds until the key is deleted.
func (m *machine) lease(e *Event) {
	if e.Verb == catalog.Claim && !e.Atomic {
		e.lease = m.emit(Lock)
		e.lease.Resource, e.lease.Label = e.Resource, lockLabel(e.Resource)
		m.open(e.lease, &Hold{Distributed: true, Claimed: true}, m.And(m.And(m.guard, m.missing(e).Not()), m.failed(e).Not()))
	}
	for _, lock := range e.Within {
		if e.Verb == catalog.Delete && lock.Claimed && lock.Resource == e.Resource {
			m.end(m.emit(Unlock), lock)
		}
	}
}

// describeSet reads the value, the expiry and the options of a write to a key.
func (m *machine) describeSet(e *Event, args []*Value) {
	expires := false
	for _, arg := range args {
		switch option := m.likely(arg); {
		case option.typ.Name == "time.Duration" || m.narrow(arg).typ.Name == "time.Duration":
			expires = !option.isZeroConst()
		case option.op == opStruct && option.typ.Base() == "SetArgs":
			if strings.EqualFold(m.likely(m.field(option, "Mode", stringType)).text, "NX") {
				e.Verb, e.missIsError = catalog.Claim, true
			}
			expires = !m.field(option, "TTL", numberType).IsZero() || slices.Contains(option.names, "ExpireAt")
		case e.Value == nil:
			e.Value = m.frozen(arg)
		case option.op == opConst && strings.EqualFold(option.text, "NX"):
			e.Verb, e.missIsError = catalog.Claim, true
		default:
			expires = expires || !option.isZeroConst()
		}
	}
	e.Forever = !expires
	if e.Value == nil || e.Verb != catalog.Set {
		return
	}
	record := m.likely(e.Value)
	if record.op == opEncoded {
		record = record.args[0]
	}
	m.describeRecord(e, record)
}

// describeFields reads the fields of a hash that are written together, as a record or as pairs.
func (m *machine) describeFields(e *Event, args []*Value) {
	if len(args) == 1 {
		m.describeRecord(e, m.recordOf(args[0]))
	} else if len(args) > 2 {
		e.Query = new(Query)
		for pair := range slices.Chunk(args, 2) {
			if name, ok := m.plain(pair[0]).Constant(); ok && len(pair) == 2 {
				e.Sets = append(e.Sets, Assignment{Column: canon(name), Name: name, Value: m.frozen(pair[1])})
			}
		}
	}
}

func (m *machine) describeRecord(e *Event, record *Value) {
	if d := m.program.decls[record.typ.Name]; d != nil && (record.op == opStruct || record.op == opRow) {
		e.Query = &Query{Whole: true}
		for _, field := range d.Fields {
			e.Sets = append(e.Sets, Assignment{Column: canon(field.Name), Name: field.Name, Value: m.frozen(m.field(record, field.Name, field.Type))})
		}
	}
}

// command runs a Redis command that is named by its first argument.
func (m *machine) command(r *request) *Value {
	if len(r.Takes) > 0 && len(r.args) > 0 {
		r.receiver, r.args = r.args[0], r.args[1:]
	}
	if m.isContext(r.arg(0)) { // redigo takes it after the connection
		r.args = r.args[1:]
	}
	name := m.plain(r.arg(0))
	if name.op != opConst {
		m.stores = append(m.stores, m.pos())
		m.cannotRead("the command's name is not constant")
		return nil
	}
	named := *r
	named.Func, named.args = catalog.RedisCommand(name.text), r.args[1:]
	named.Library = r.Library
	if named.Action == catalog.Outside {
		return nil
	}
	if strings.EqualFold(name.text, "SETEX") && len(named.args) == 3 {
		named.args = []*Value{named.args[0], named.args[2], named.args[1]}
	}
	for _, family := range []func(*request) (*Value, bool){m.synchronizes, m.accesses, m.queries} {
		if result, ok := family(&named); ok {
			return result
		}
	}
	return nil
}

// script runs the commands of a Lua script as one step. Its result is that of its last write.
func (m *machine) script(r *request) *Value {
	source, args := r.arg(0), r.args[min(1, len(r.args)):]
	if len(r.Takes) > 0 {
		source = nilValue
		if s := m.handleOf(r.receiver, r.Library).last; s != nil && len(s.args) > 0 {
			source = s.args[0]
		}
	}
	calls, err := luatext.Parse(m.spellSQL(source))
	keys := args
	if len(args) > 0 && m.likely(args[0]).op == opAddr {
		keys, _ = m.elements(args[0])
		args = args[1:]
	} else if len(r.Takes) == 0 && len(args) > 0 {
		keys = args[1:] // after EVAL's count of keys
	}
	if m.plain(source).op != opConst && len(calls) == 0 || err != nil {
		m.cannotRead("the script's text is not known, or is too long")
		calls = []luatext.Call{{Command: "SET", Conditional: true}}
	}
	var result *Event
	for _, call := range calls {
		f := catalog.RedisCommand(call.Command)
		if f.Action != catalog.Access || call.Key < 0 || call.Key >= len(keys) {
			continue
		}
		e := m.keyEvent(f, keys[call.Key], nil)
		e.Atomic, e.Conditional, e.Compared, e.Counts, e.missIsError = true, call.Conditional, call.Compared, false, false
		if e.Sign = call.Sign; e.Verb == catalog.Add {
			e.Value = oneNumber
			if last := len(call.Args) - 1; last >= 0 && call.Args[last] >= 0 && call.Args[last] < len(args) {
				e.Sign, e.Value = m.signed(e.Sign, args[call.Args[last]])
			}
		}
		if e.Verb == catalog.Set && slices.Contains(call.Words, "NX") {
			e.Verb = catalog.Claim
		}
		m.lease(e)
		if result == nil || result.Kind == Read || e.Verb == catalog.Add {
			result = e
		}
	}
	if result != nil && result.Failed == cond.False {
		for _, e := range m.Events[max(0, len(m.Events)-2*len(calls)):] {
			if e.instr == result.instr && e.Call == result.Call {
				e.Failed = m.failed(result)
			}
		}
	}
	return m.outcome(result, r.result, r.Func, new(handle))
}
