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
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// command runs the Redis command that a request spells out, or those that it brings from a builder.
func (m *Host) command(r *request) (result *interp.Value) {
	if !slices.Contains(r.Takes, catalog.Prepared) {
		return m.namedCommand(r)
	}
	for _, built := range r.args {
		single := *r
		if single.args = m.builtWords(built, r.Library); r.result.Kind == flow.Slice {
			single.result = flow.Unknown // which command a reply belongs to is not followed
			m.namedCommand(&single)
		} else {
			result = m.namedCommand(&single)
		}
	}
	return result
}

// builtWords lists the name of a built command, then its arguments, then its options.
func (m *Host) builtWords(built *interp.Value, library *catalog.Library) []*interp.Value {
	var words, options []*interp.Value
	for s := m.handleOf(built, library).last; s != nil; s = s.previous {
		if s.clause == catalog.Suffix && s.previous != nil {
			options = append(options, s.args...)
		} else {
			words = slices.Concat(s.args, words)
		}
	}
	return append(words, options...)
}

// namedCommand runs a Redis command that is named by its first argument.
func (m *Host) namedCommand(r *request) *interp.Value {
	name := m.Plain(r.arg(0))
	if name.Op != trace.OpConst {
		m.cannotRead(finding.UnreadText, "the command's name is not constant")
		return nil
	}
	named := *r
	named.Func, named.args = catalog.RedisCommand(name.Text), r.args[1:]
	named.Library, named.Flags = r.Library, named.Flags|r.Flags&catalog.NilReply
	if named.Action == catalog.Outside {
		return nil
	}
	if named.Action == catalog.Begin {
		named.result = flow.Unknown // MULTI gives no handle: the connection itself is in the transaction
		m.queries(&named)
		return nil
	}
	if strings.EqualFold(name.Text, "SETEX") && len(named.args) == 3 {
		named.args = []*interp.Value{named.args[0], named.args[2], named.args[1]}
	}
	for _, carryOut := range []family{m.synchronizes, m.accesses, m.queries} {
		if result, ok := carryOut(&named); ok {
			return result
		}
	}
	return nil
}

// script runs the commands of a Lua script as one step. Its result is that of its last write.
func (m *Host) script(r *request) *interp.Value {
	source, args := r.arg(0), r.args[min(1, len(r.args)):]
	if len(r.Takes) > 0 && r.Takes[0] != catalog.Raw {
		source, args = interp.NilValue, r.args
		if s := m.handleOf(r.receiver, r.Library).last; s != nil && len(s.args) > 0 {
			source = s.args[0]
		}
	}
	calls, err := luatext.Parse(m.spellSQL(source))
	keys := args
	if len(args) > 0 && m.Likely(args[0]).Op == trace.OpAddr {
		keys, _ = m.Elements(args[0])
		args = m.flatten(args[1:])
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
		e.Atomic, e.Conditional, e.Compared, e.MissIsError = true, call.Conditional, call.Compared, false
		if f.Has(catalog.Keyed) && len(call.Args) > 0 && call.Args[0] >= 0 && call.Args[0] < len(args) {
			e.Part = m.Term(m.Narrow(args[call.Args[0]].Unboxed()))
		}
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
	if result != nil {
		result.Counts = false // what the script returns is not the command's count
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
