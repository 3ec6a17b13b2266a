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

// arranged is a request with its arguments in the order of a Redis command: without those that play another part.
func (m *Host) arranged(r *request) *request {
	plain := *r
	plain.args = nil
	for i, arg := range r.args {
		clause := catalog.Arguments
		if i < len(r.Takes) {
			clause = r.Takes[i]
		}
		switch clause {
		case catalog.Ignored:
		case catalog.On:
			plain.receiver = arg
		case catalog.Into:
			plain.into = arg
		case catalog.Prepared:
			if r.Action == catalog.Access { // an entry, which holds the key and the value
				plain.args = append(plain.args, m.builtWords(arg, r.Library)...)
			} else {
				plain.args = append(plain.args, arg)
			}
		case catalog.List:
			plain.args = append(plain.args, m.flatten([]*interp.Value{arg})...)
		default:
			plain.args = append(plain.args, arg)
		}
	}
	return &plain
}

// inBucket puts the names of the buckets that a handle has gone into before a key.
func (m *Host) inBucket(h *handle, key *interp.Value) *interp.Value {
	for s := h.last; s != nil; s = s.previous {
		if s.clause == catalog.From && len(s.args) > 0 {
			key = m.Concat(interp.TextValue(m.Spell(s.args[0], "*")+"/"), key)
		}
	}
	return key
}

func (m *Host) keyEvent(f catalog.Func, key *interp.Value, tx *trace.Event) *trace.Event {
	e := m.Emit(kindOf(f.Verb))
	e.Verb, e.Key, e.Tx, e.Counts = f.Verb, m.Term(m.Narrow(key)), tx, f.Has(catalog.Counts)
	e.Resource = trace.Resource{Store: state.Keys, Name: m.keyPattern(key)}
	e.Label, e.MissIsError, e.Swaps = e.Resource.Name, f.Has(catalog.MissIsError), f.Has(catalog.Swaps)
	return e
}

func (m *Host) accessKey(r *request) *interp.Value {
	h := m.handleOf(r.receiver, r.Library)
	if r.Has(catalog.ManyKeys) && len(r.args) > 1 {
		for _, key := range r.args[1:] {
			m.keyEvent(r.Func, key, m.txOf(h, r))
		}
	}
	key := r.arg(0)
	if r.Has(catalog.Scans) {
		key = m.scanned(r)
	}
	if slices.Contains(r.Takes, catalog.From) { // every key of a bucket
		key = m.inBucket(&handle{last: &step{clause: catalog.From, args: r.args}}, key)
	}
	e := m.keyEvent(r.Func, m.inBucket(h, key), m.txOf(h, r))
	e.InProcess, e.Many = r.Library.InProcess || r.Library.OneWriter, r.Has(catalog.Scans)
	if r.Library.InProcess && e.Resource.Name == trace.AnyKey && r.receiver != nil && m.Narrow(r.receiver).Home != nil {
		// An in-memory cache is known by the field that holds it.
		e.Resource.Name = "{" + interp.ShortName(m.Narrow(r.receiver).Home.ClassName()) + "}"
		e.Label = e.Resource.Name
	}
	rest := r.args[min(1, len(r.args)):]
	if r.Has(catalog.Keyed) && e.Verb == state.Set {
		m.describeFields(e, rest)
	}
	if r.Has(catalog.Ranged) && m.isWholeRange(rest) {
		e.Verb = state.Delete // Redis keeps no empty set
	}
	if r.Has(catalog.Keyed) && len(rest) > 0 {
		e.Part, rest = m.Term(m.Narrow(rest[0].Unboxed())), rest[1:]
	}
	switch e.Verb {
	case state.Add:
		e.Sign, e.Value = m.Signed(r.Sign, slices.Concat(rest, []*interp.Value{nil})[0])
	case state.Take:
		if len(rest) > 0 && m.isText(rest[0]) { // what replaces it, or the list to which it moves
			e.Value = m.Frozen(rest[0])
		}
	case state.Rename:
		e.Value = m.Term(interp.TextValue(m.keyPattern(r.arg(1))))
	case state.Set, state.Claim, state.Insert, state.Remove:
		m.describeSet(e, rest)
	}
	e.MissIsError = e.MissIsError || e.Verb == state.Claim && r.result.Failure
	m.lease(e)
	if r.into != nil {
		m.scanInto(e, r.into, 0)
	}
	if visit := m.Plain(r.arg(0)); visit.Op == trace.OpClosure {
		m.MaybeCall(visit, []*interp.Value{m.resultValue(e, interp.StringType, false, false)})
	}
	return m.outcome(e, r.result, r.Func, h)
}

func (m *Host) isWholeRange(bounds []*interp.Value) bool {
	return len(bounds) == 2 && slices.Contains(catalog.WholeRanges, [2]string{m.Spell(bounds[0], "?"), m.Spell(bounds[1], "?")})
}

// scanned is the pattern, such as "venue:*", of the keys that a call goes through.
func (m *Host) scanned(r *request) *interp.Value {
	for _, arg := range r.args {
		if m.isText(arg) && strings.HasSuffix(m.Spell(arg, "?"), "*") {
			return arg
		}
	}
	return m.Unknown(interp.StringType)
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

// keepTTL is the duration by which go-redis asks for KEEPTTL, which gives a new key no expiry.
const keepTTL = "-1"

// describeSet reads the value, the expiry and the options of a write to a key.
func (m *Host) describeSet(e *trace.Event, args []*interp.Value) {
	expires := false
	var value *interp.Value
	for _, arg := range args {
		switch option := m.Likely(arg); {
		case option.Type.Name == "time.Duration" || m.Narrow(arg).Type.Name == "time.Duration":
			expires = !option.IsZeroConst() && option.Text != keepTTL
		case option.Op == trace.OpStruct && option.Type.Base() == "SetArgs":
			if strings.EqualFold(m.Likely(m.FieldOf(option, "Mode", interp.StringType)).Text, "NX") {
				e.Verb, e.MissIsError = state.Claim, true
			}
			e.Swaps = m.Likely(m.FieldOf(option, "Get", interp.BoolType)).Text == "true"
			expires = !m.FieldOf(option, "TTL", interp.NumberType).IsZero() || slices.Contains(option.Names(), "ExpireAt")
		case option.Op == trace.OpStruct && option.Type.Base() == "SetOption":
			if m.Likely(m.FieldOf(option, "NX", interp.BoolType)).Text == "true" {
				e.Verb, e.MissIsError = state.Claim, true
			}
			expires = slices.Contains(option.Names(), "TTLOption")
		case value == nil:
			value, e.Value = arg, m.Frozen(arg)
		case option.Op == trace.OpConst && strings.EqualFold(option.Text, "NX"):
			e.Verb, e.MissIsError = state.Claim, true
		case option.Op == trace.OpConst && option.Type.Kind == flow.String: // a word such as XX or KEEPTTL
			e.Swaps = e.Swaps || strings.EqualFold(option.Text, "GET")
			expires = expires || slices.Contains(catalog.RedisExpiries, strings.ToUpper(option.Text))
		default:
			expires = expires || !option.IsZeroConst()
		}
	}
	e.Forever = !expires
	if e.Value == nil || e.Verb != state.Set {
		return
	}
	record := m.Likely(value)
	switch record.Op {
	case trace.OpEncoded:
		record = record.Args[0]
	case trace.OpAddr: // it encodes itself
		record = m.recordOf(record)
	default:
	}
	m.describeRecord(e, record)
}

// describeFields reads the fields of a hash that are written together, as a record or as pairs.
func (m *Host) describeFields(e *trace.Event, args []*interp.Value) {
	if entries, _ := m.document(slices.Concat(args, []*interp.Value{interp.NilValue})[0]); len(entries) > 0 {
		e.Query = new(trace.Query)
		for _, entry := range entries {
			e.Sets = append(e.Sets, trace.Assignment{Column: canon(entry.Key), Name: entry.Key, Value: m.Frozen(entry.Value)})
		}
	} else if len(args) == 1 {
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
			value := m.Frozen(m.FieldOf(record, field.Name, field.Type))
			e.Sets = append(e.Sets, trace.Assignment{Column: canon(field.Name), Name: field.Name, Value: value})
		}
	}
}

// keyPattern names a key by its constant parts, or else by the listing that it comes from or the field that holds it.
func (m *Host) keyPattern(key *interp.Value) string {
	pattern := m.Spell(key, "*")
	if strings.Trim(pattern, "*:") != "" {
		return pattern
	}
	for _, origin := range m.Reached(m.Narrow(key).Unboxed(), 1) {
		if listing := origin.Event; listing.Resource.Store == state.Keys && listing.Many && !listing.InProcess {
			return listing.Resource.Name
		}
	}
	if plain := m.Narrow(m.Narrow(key).Unboxed()); plain.Home != nil {
		return "{" + interp.ShortName(plain.Home.ClassName()) + "}"
	}
	return trace.AnyKey
}
