package model

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/luatext"
	"github.com/racevet/racevet/internal/sqltext"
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
		return m.accessKey(r), true
	case r.Action == catalog.Command:
		return m.command(r), true
	case r.Action == catalog.Script:
		return m.script(r), true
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
			return &interp.Value{Op: trace.OpUnknown, Type: t, Hint: m.Peek(content)}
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
		return interp.Tuple(old, interp.Boolean(m.Missing(e).Not()))
	}
	return old
}

// claim is LoadOrStore or CompareAndSwap.
func (m *Host) claim(r *request, e *trace.Event, content *interp.Cell, old, written *interp.Value) *interp.Value {
	lost := m.Missing(e)
	m.DescribeWrite(e, content, written)
	m.When(lost.Not(), func() { m.Assign(content, written) })
	if r.result.Kind != flow.Results {
		return interp.Boolean(lost.Not())
	}
	old.ZeroIsMiss, old.NonZero = false, true
	return interp.Tuple(interp.Choice(lost, old, written), interp.Boolean(lost))
}

func (m *Host) keyEvent(f catalog.Func, key *interp.Value, tx *trace.Event) *trace.Event {
	e := m.Emit(kindOf(f.Verb))
	e.Verb, e.Key, e.Tx, e.Counts = f.Verb, m.Term(m.Narrow(key)), tx, f.Has(catalog.Counts)
	e.Resource = trace.Resource{state.Keys, m.keyPattern(key)}
	e.Label, e.MissIsError = e.Resource.Name, f.Has(catalog.MissIsError)
	return e
}

func (m *Host) accessKey(r *request) *interp.Value {
	h := m.handleOf(r.receiver, r.Library)
	if r.Has(catalog.ManyKeys) && len(r.args) > 1 {
		for _, key := range r.args[1:] {
			m.keyEvent(r.Func, key, m.txOf(h, r))
		}
	}
	e := m.keyEvent(r.Func, r.arg(0), m.txOf(h, r))
	if e.InProcess = r.Library.InProcess; e.InProcess && e.Resource.Name == trace.AnyKey && r.receiver != nil && m.Narrow(r.receiver).Home != nil {
		// An in-memory cache is known by the field that holds it.
		e.Resource.Name = "{" + interp.ShortName(m.Narrow(r.receiver).Home.ClassName()) + "}"
		e.Label = e.Resource.Name
	}
	rest := r.args[min(1, len(r.args)):]
	if r.Has(catalog.Keyed) && e.Verb == state.Set {
		m.describeFields(e, rest)
	}
	if r.Has(catalog.Keyed) && len(rest) > 0 {
		e.Part, rest = m.Term(m.Narrow(rest[0].Unboxed())), rest[1:]
	}
	switch e.Verb {
	case state.Add:
		e.Sign, e.Value = m.Signed(r.Sign, slices.Concat(rest, []*interp.Value{nil})[0])
	case state.Rename:
		e.Value = m.Term(interp.TextValue(m.keyPattern(r.arg(1))))
	case state.Set, state.Claim, state.Insert, state.Remove:
		m.describeSet(e, rest)
	}
	e.MissIsError = e.MissIsError || e.Verb == state.Claim && r.result.Failure
	m.lease(e)
	return m.outcome(e, r.result, r.Func, h)
}

// lease treats a key that is claimed as a lock, which its winner holds until the key is deleted.
func (m *Host) lease(e *trace.Event) {
	if e.Verb == state.Claim && !e.Atomic {
		e.Lease = m.Emit(trace.Lock)
		e.Lease.Resource, e.Lease.Label, e.Lease.Key = e.Resource, lockLabel(e.Resource), e.Key
		m.OpenSpan(e.Lease, &trace.Hold{Distributed: true, Claimed: true}, m.And(m.And(m.Guard, m.Missing(e).Not()), m.Failed(e).Not()))
	}
	for _, lock := range e.Within {
		if e.Verb == state.Delete && lock.Claimed && lock.Resource == e.Resource {
			m.EndSpan(m.Emit(trace.Unlock), lock)
		}
	}
}

// describeSet reads the value, the expiry and the options of a write to a key.
func (m *Host) describeSet(e *trace.Event, args []*interp.Value) {
	expires := false
	var value *interp.Value
	for _, arg := range args {
		switch option := m.Likely(arg); {
		case option.Type.Name == "time.Duration" || m.Narrow(arg).Type.Name == "time.Duration":
			expires = !option.IsZeroConst()
		case option.Op == trace.OpStruct && option.Type.Base() == "SetArgs":
			if strings.EqualFold(m.Likely(m.FieldOf(option, "Mode", interp.StringType)).Text, "NX") {
				e.Verb, e.MissIsError = state.Claim, true
			}
			expires = !m.FieldOf(option, "TTL", interp.NumberType).IsZero() || slices.Contains(option.Names, "ExpireAt")
		case value == nil:
			value, e.Value = arg, m.Frozen(arg)
		case option.Op == trace.OpConst && strings.EqualFold(option.Text, "NX"):
			e.Verb, e.MissIsError = state.Claim, true
		default:
			expires = expires || !option.IsZeroConst()
		}
	}
	e.Forever = !expires
	if e.Value == nil || e.Verb != state.Set {
		return
	}
	record := m.Likely(value)
	if record.Op == trace.OpEncoded {
		record = record.Args[0]
	}
	m.describeRecord(e, record)
}

// describeFields reads the fields of a hash that are written together, as a record or as pairs.
func (m *Host) describeFields(e *trace.Event, args []*interp.Value) {
	if len(args) == 1 {
		m.describeRecord(e, m.recordOf(args[0]))
	} else if len(args) > 2 {
		e.Query = new(trace.Query)
		for pair := range slices.Chunk(args, 2) {
			if name, ok := m.Plain(pair[0]).Constant(); ok && len(pair) == 2 {
				e.Sets = append(e.Sets, trace.Assignment{Column: canon(name), Name: name, Value: m.Frozen(pair[1])})
			}
		}
	}
}

func (m *Host) describeRecord(e *trace.Event, record *interp.Value) {
	if d := m.Program.Decl(record.Type.Name); d != nil && (record.Op == trace.OpStruct || record.Op == trace.OpRow) {
		e.Query = &trace.Query{Whole: true}
		for _, field := range d.Fields {
			e.Sets = append(e.Sets, trace.Assignment{Column: canon(field.Name), Name: field.Name, Value: m.Frozen(m.FieldOf(record, field.Name, field.Type))})
		}
	}
}

// command runs a Redis command that is named by its first argument.
func (m *Host) command(r *request) *interp.Value {
	if len(r.Takes) > 0 && len(r.args) > 0 {
		r.receiver, r.args = r.args[0], r.args[1:]
	}
	if m.isContext(r.arg(0)) { // redigo takes it after the connection
		r.args = r.args[1:]
	}
	name := m.Plain(r.arg(0))
	if name.Op != trace.OpConst {
		m.cannotRead(finding.UnreadText, "the command's name is not constant")
		return nil
	}
	named := *r
	named.Func, named.args = catalog.RedisCommand(name.Text), r.args[1:]
	named.Library = r.Library
	if named.Action == catalog.Outside {
		return nil
	}
	if strings.EqualFold(name.Text, "SETEX") && len(named.args) == 3 {
		named.args = []*interp.Value{named.args[0], named.args[2], named.args[1]}
	}
	for _, family := range []func(*request) (*interp.Value, bool){m.synchronizes, m.accesses, m.queries} {
		if result, ok := family(&named); ok {
			return result
		}
	}
	return nil
}

// script runs the commands of a Lua script as one step. Its result is that of its last write.
func (m *Host) script(r *request) *interp.Value {
	source, args := r.arg(0), r.args[min(1, len(r.args)):]
	if len(r.Takes) > 0 {
		source = interp.NilValue
		if s := m.handleOf(r.receiver, r.Library).last; s != nil && len(s.args) > 0 {
			source = s.args[0]
		}
	}
	calls, err := luatext.Parse(m.spellSQL(source))
	keys := args
	if len(args) > 0 && m.Likely(args[0]).Op == trace.OpAddr {
		keys, _ = m.Elements(args[0])
		args = args[1:]
	} else if len(r.Takes) == 0 && len(args) > 0 {
		keys = args[1:] // after EVAL's count of keys
	}
	if m.Plain(source).Op != trace.OpConst && len(calls) == 0 || err != nil {
		m.cannotRead(finding.UnreadText, "the script's text is not known, or is too long")
		calls = []luatext.Call{{Command: "SET", Conditional: true}}
	}
	var result *trace.Event
	for _, call := range calls {
		f := catalog.RedisCommand(call.Command)
		if f.Action != catalog.Access || call.Key < 0 || call.Key >= len(keys) {
			continue
		}
		e := m.keyEvent(f, keys[call.Key], nil)
		e.Atomic, e.Conditional, e.Compared, e.Counts, e.MissIsError = true, call.Conditional, call.Compared, false, false
		if e.Sign = call.Sign; e.Verb == state.Add {
			e.Value = m.Term(interp.OneNumber)
			if last := len(call.Args) - 1; last >= 0 && call.Args[last] >= 0 && call.Args[last] < len(args) {
				e.Sign, e.Value = m.Signed(e.Sign, args[call.Args[last]])
			}
		}
		if e.Verb == state.Set && slices.Contains(call.Words, "NX") {
			e.Verb = state.Claim
		}
		m.lease(e)
		if result == nil || result.Kind == trace.Read || e.Verb == state.Add {
			result = e
		}
	}
	if result != nil && result.Failed == cond.False {
		for _, e := range m.Events[max(0, len(m.Events)-2*len(calls)):] {
			if e.Instr == result.Instr && e.Call == result.Call {
				e.Failed = m.Failed(result)
			}
		}
	}
	return m.outcome(result, r.result, r.Func, new(handle))
}

func (m *Host) spellSQL(v *interp.Value) string { return m.Spell(v, sqltext.Hole) }

// keyPattern names a key by its constant parts, or else by the field that holds it.
func (m *Host) keyPattern(key *interp.Value) string {
	pattern := m.Spell(key, "*")
	if strings.Trim(pattern, "*:") != "" {
		return pattern
	}
	if plain := m.Narrow(m.Narrow(key).Unboxed()); plain.Home != nil {
		return "{" + interp.ShortName(plain.Home.ClassName()) + "}"
	}
	return trace.AnyKey
}
