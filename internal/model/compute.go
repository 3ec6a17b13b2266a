package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// computes handles the library functions that only compute.
func (m *Host) computes(r *request) (*interp.Value, bool) {
	switch r.Action {
	case catalog.Identity:
		return m.first(r, m.arranged(r).arg(0)), true
	case catalog.Wrap:
		wrapped := r.arg(slices.IndexFunc(r.args, func(arg *interp.Value) bool { return !m.isText(arg) }))
		if m.isSerial(r) {
			m.serial = append(m.serial, m.Likely(wrapped))
		}
		return wrapped, true
	case catalog.Done:
		return m.Opaque(r.result, interp.DoneChannel, nil), true
	case catalog.Timeout:
		return m.Opaque(r.result, interp.TimeoutChannel, nil), true
	case catalog.Format:
		return m.format(r.arg(0), r.args[min(1, len(r.args)):]), true
	case catalog.Concat:
		return m.Concat(r.args...), true
	case catalog.Join:
		return m.join(r.arg(0), r.arg(1)), true
	case catalog.Self:
		return m.self(r), true
	case catalog.Reword:
		reworded := m.Opaque(r.result, r.callee.Name, r.args)
		if strings.ContainsAny(m.spellSQL(r.arg(0)), " \n") { // SQL has words; a name or a key would be another one now
			reworded.Hint = r.arg(0)
		}
		return reworded, true
	case catalog.Replace:
		return m.replace(r), true
	case catalog.Grow:
		m.grow(r.receiver, r.arg(0))
	case catalog.Printf:
		m.grow(r.arg(0), m.format(r.arg(1), r.args[min(2, len(r.args)):]))
	case catalog.Grown:
		if c := m.Plain(r.receiver); c.Op == trace.OpAddr && !c.Cell.Shared {
			return m.Peek(m.FieldCell(c.Cell, interp.Pointee, interp.StringType)), true
		}
	case catalog.Extend:
		return m.extend(r), true
	case catalog.Append:
		if items, complete := m.Elements(r.receiver); complete && !r.open {
			return m.listOfValues(r.result, append(items, r.args...)), true
		}
	case catalog.Iterate:
		return m.iterator(r), true
	case catalog.Contains:
		if holds, known := m.Lists(r.arg(0), r.arg(1)); known {
			return m.Boolean(holds), true
		}
		return nil, false
	case catalog.Search:
		found := m.search(r)
		return found, found != nil
	case catalog.Generate:
		return m.generated(r), true
	case catalog.Fill:
		m.Fill(r.arg(0), r.arg(1))
	case catalog.FieldNames:
		return m.fieldNames(r), true
	case catalog.Without:
		return m.without(r), true
	case catalog.Numbered:
		return m.numbered(r), true
	case catalog.Encode:
		return m.first(r, m.encode(r.arg(0))), true
	case catalog.Decode:
		return m.decode(r), true
	case catalog.NewError:
		return m.newError(r), true
	case catalog.JoinErrors:
		return m.joinErrors(r), true
	case catalog.Equal:
		if m.Likely(r.arg(0)).Op == trace.OpRow && m.Blank(r.arg(1), 0) {
			return m.Boolean(m.Spread(m.Plain(r.arg(0)), m.isLeftEmpty)), true
		}
		return nil, false
	case catalog.Operator:
		return m.operator(r), true
	case catalog.Now:
		return m.now(r.result), true
	case catalog.IsError:
		return m.Boolean(m.Ask(r.arg(0), func() cond.Cond { return m.IsError(r.arg(0), r.arg(1)) })), true
	case catalog.AsError:
		return m.asError(r), true
	case catalog.ErrorCode:
		return m.CodeOf(slices.Concat(r.all(), []*interp.Value{interp.NilValue})[0], r.result), true
	case catalog.FirstSet:
		return m.firstSet(r), true
	case catalog.IsMiss:
		return m.isMiss(r), true
	case catalog.WithValue:
		return m.NewValue(interp.Value{Op: trace.OpContext, Type: r.result, Args: []*interp.Value{interp.OrNil(r.context), r.arg(0), r.arg(1)}}), true
	case catalog.ContextValue:
		return m.contextValue(r.receiver, r.arg(0)), true
	case catalog.Cancelled:
		return m.Choice(m.Cancelled, m.NewValue(interp.Value{Op: trace.OpError, Type: r.result}), m.Unknown(r.result)), true
	case catalog.Context:
		return m.carryContext(r), true
	default:
		return nil, false
	}
	return nil, true
}

// firstSet is the first argument that is not zero. It is nil if some are out of sight.
func (m *Host) firstSet(r *request) (first *interp.Value) {
	if r.open {
		return nil
	}
	for _, arg := range slices.Backward(r.args) {
		first = m.Choice(m.IsZero(m.Narrow(arg)).Not(), arg, cmp.Or(first, arg))
	}
	return first
}

// isLeftEmpty holds where a record is blank, as one is that a read has not found.
func (m *Host) isLeftEmpty(record *interp.Value) cond.Cond {
	if record.Op == trace.OpRow {
		return m.Missing(record.Event)
	}
	return m.Undecided()
}

// self is the receiver as a value of the result's type, with all that it derives from.
func (m *Host) self(r *request) *interp.Value {
	v := m.Narrow(interp.OrNil(r.receiver))
	if v.Op != trace.OpResult {
		return m.Opaque(r.result, r.callee.Name, r.all())
	}
	return m.NewValue(interp.Value{
		Op: v.Op, Type: r.result, Text: v.Text, Event: v.Event, Origins: v.Origins, ZeroIsMiss: v.ZeroIsMiss, IsLength: v.IsLength,
	})
}

// first gives v as a call's first result, and unknown values as the others.
func (m *Host) first(r *request, v *interp.Value) *interp.Value {
	if r.result.Kind != flow.Results {
		return v
	}
	results := m.Opaque(r.result, r.callee.Name, nil)
	if len(results.Args) > 0 {
		results.Args[0] = v
	}
	return results
}

func (m *Host) format(layout *interp.Value, args []*interp.Value) *interp.Value {
	if layout = m.Plain(layout); layout.Op != trace.OpConst {
		if text := m.Spell(layout, "\x00"); layout.Op == trace.OpUnknown || !strings.Contains(text, "%") {
			return m.Opaque(interp.StringType, "Sprintf", append([]*interp.Value{layout}, args...))
		}
		layout = interp.TextValue(m.spellSQL(layout))
	}
	var parts []*interp.Value
	next := 0
	for text := layout.Text; text != ""; {
		literal, rest, found := strings.Cut(text, "%")
		parts = append(parts, interp.TextValue(literal))
		end := strings.IndexFunc(rest, func(c rune) bool { return !strings.ContainsRune("+-# .*[]0123456789", c) })
		if !found || end < 0 {
			break
		}
		if open, shut := strings.IndexByte(rest[:end], '['), strings.IndexByte(rest[:end], ']'); open >= 0 && shut > open {
			if n, err := strconv.Atoi(rest[open+1 : shut]); err == nil && n > 0 {
				next = n - 1
			}
		}
		if text = rest[end+1:]; rest[end] == '%' {
			parts = append(parts, interp.TextValue("%"))
		} else if next++; next <= len(args) {
			parts = append(parts, args[next-1].Unboxed())
		}
	}
	return m.Concat(parts...)
}

func (m *Host) join(list, separator *interp.Value) *interp.Value {
	items, complete := m.Elements(list)
	if !complete {
		items = append(items, m.Opaque(interp.StringType, "Join", []*interp.Value{list}))
	}
	var parts []*interp.Value
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	joined := m.Concat(parts...)
	if length := m.LengthOf(list); length.Op != trace.OpConst {
		return m.NewValue(interp.Value{Op: trace.OpUnknown, Type: interp.StringType, Hint: joined, Origins: joined.Origins})
	}
	return joined
}

func (m *Host) replace(r *request) *interp.Value {
	result := m.Opaque(r.result, r.callee.Name, r.args)
	if old := m.Plain(r.arg(1)); old.Op == trace.OpConst && old.Text != "" {
		if text := m.spellSQL(r.arg(0)); m.Plain(r.arg(0)).Op == trace.OpConst || dataStatement.MatchString(text) {
			result.Hint = interp.TextValue(strings.ReplaceAll(text, old.Text, m.spellSQL(r.arg(2))))
		}
	}
	return result
}

func (m *Host) grow(builder, text *interp.Value) {
	if c := m.Plain(builder); c.Op == trace.OpAddr && !c.Cell.Shared {
		content := m.FieldCell(c.Cell, interp.Pointee, interp.StringType)
		m.Assign(content, m.Concat(m.Narrow(m.Peek(content)), text))
	}
}

func (m *Host) extend(r *request) *interp.Value {
	source := m.Opaque(r.result, r.callee.Name, r.all())
	if r.result.Kind != flow.Map {
		if len(r.all()) == 1 {
			return source
		}
		return m.Changed(r.callee.Name, r.result, source)
	}
	clone := m.Allocate(r.result)
	clone.Value = source
	return m.AddressOf(clone)
}

func (m *Host) encode(v *interp.Value) *interp.Value {
	content := m.Likely(v)
	for range 2 {
		if content.Op != trace.OpAddr || content.Cell.Type.Kind == flow.Map || content.Cell.Type.Kind == flow.Slice {
			break
		}
		content = m.Likely(m.Peek(content.Cell))
	}
	origins := interp.MergeOrigins(m.Reached(content, 3), m.Reached(v, 3))
	return m.NewValue(interp.Value{Op: trace.OpEncoded, Type: interp.StringType, Args: []*interp.Value{m.Edited(content)}, Origins: origins})
}

// decode fills a record from bytes. Bytes that a key held give that key's record, field by field.
func (m *Host) decode(r *request) *interp.Value {
	inputs := r.all()
	var target *interp.Value
	for i, arg := range slices.Backward(inputs) {
		pointer := m.Narrow(arg)
		if pointer.Op == trace.OpBoxed && pointer.Type.Kind == flow.Pointer && (target == nil || r.callee.Name == "Copy") {
			target, inputs = arg, slices.Delete(slices.Clone(r.all()), i, i+1)
		}
	}
	source := m.Opaque(flow.Unknown, "", inputs)
	if target == nil || r.callee.Variadic { // as Sscan, which fills them all
		m.loosenTargets(r.args, source)
	}
	if target == nil {
		return m.Opaque(r.result, r.callee.Name, nil)
	}
	if origin, ok := m.cached(inputs); ok {
		source = m.NewValue(interp.Value{Op: trace.OpRow, Event: origin.Event, Origins: []trace.Origin{origin}})
	}
	c := m.Likely(target)
	holdsLoaded := c.Op == trace.OpAddr && !c.Cell.Shared && c.Cell.Value != nil && len(c.Cell.Value.Origins) > 0
	if holdsLoaded && len(source.Origins) == 0 {
		// A request bound over a loaded record changes some fields, and nobody knows which.
		m.Overwrite(target, m.Choice(m.Undecided(), m.Unknown(c.Cell.Type), m.Peek(c.Cell)))
	} else {
		m.Overwrite(target, source)
	}
	return m.Opaque(r.result, r.callee.Name, nil)
}

// cached finds the read of a key whose result is the one input of a decoder.
func (m *Host) cached(inputs []*interp.Value) (trace.Origin, bool) {
	if len(inputs) != 1 {
		return trace.Origin{}, false
	}
	origin, copies := m.Term(m.Narrow(inputs[0])).Copies()
	return origin, copies && origin.Event.Resource.Store == state.Keys
}

func (m *Host) contextValue(context, key *interp.Value) *interp.Value {
	return m.Each(interp.OrNil(context), func(context *interp.Value) *interp.Value {
		if context = m.Plain(context); context.Op != trace.OpContext && (m.Entry.Inferred || context.Source&trace.FromGuess != 0) {
			return m.unseenValue(context, key)
		} else if context.Op != trace.OpContext {
			return m.NewValue(interp.Value{
				Op: trace.OpUnknown, Type: flow.Unknown, Source: trace.FromInput, Text: interp.UnsetKey, Args: []*interp.Value{context, key},
			})
		}
		a, b := m.Narrow(context.Args[1]), m.Narrow(key)
		toldByType := a.Known().Op != trace.OpConst && a.Type.Deref().Name != ""
		if interp.SameType(a.Type, b.Type) && (toldByType || m.Same(a.Known(), b.Known())) {
			return m.relayed(context.Args[2])
		}
		return m.contextValue(context.Args[0], key)
	})
}

// contextEntry is a key of a context, by its type and its text.
type contextEntry struct {
	context      *interp.Value
	keyType, key string
}

// unseenValue is what a caller that is out of sight has put in a context. It is the same each time that it is asked for,
// so that all the statements of a function are in that caller's transaction, or none is.
func (m *Host) unseenValue(context, key *interp.Value) *interp.Value {
	entry := contextEntry{context, m.Narrow(key).Type.Deref().Name, m.Spell(key, "*")}
	if m.unseen[entry] == nil {
		m.unseen[entry] = m.Unknown(flow.Unknown, context, key).From(trace.FromGuess)
	}
	return m.unseen[entry]
}

// carryContext derives a context, or moves one in or out of a request, which stands for its context.
func (m *Host) carryContext(r *request) *interp.Value {
	if r.context == nil {
		if r.result.Kind == flow.Results {
			return nil
		}
		return m.Across(interp.OrNil(r.receiver), func(request *interp.Value) *interp.Value {
			if carried := m.Plain(request); carried.Op == trace.OpContext || carried.Op == trace.OpChoice {
				return carried
			}
			return m.Unknown(r.result.First())
		})
	}
	if context := m.Narrow(r.context); r.result.Kind == flow.Pointer && m.Likely(context).Op == trace.OpContext {
		return m.NewValue(interp.Value{Op: trace.OpUnknown, Type: r.result, Hint: context, NonZero: true, Source: trace.FromInput})
	} else if r.result.Kind == flow.Pointer {
		return nil
	}
	return m.first(r, r.context)
}
