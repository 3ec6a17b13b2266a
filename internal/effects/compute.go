package effects

import (
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// unsetKey marks the value of a context key that nothing in sight has set.
const unsetKey = "(context value)"

// computes handles the library functions that only compute.
func (m *machine) computes(r *request) (*Value, bool) {
	switch r.Action {
	case catalog.Identity:
		return m.first(r, r.arg(0)), true
	case catalog.Wrap:
		return r.arg(slices.IndexFunc(r.args, func(arg *Value) bool { return !m.isText(arg) })), true
	case catalog.Format:
		return m.format(r.arg(0), r.args[min(1, len(r.args)):]), true
	case catalog.Concat:
		return concat(r.args...), true
	case catalog.Join:
		return m.join(r.arg(0), r.arg(1)), true
	case catalog.Replace:
		return m.replace(r), true
	case catalog.Grow:
		m.grow(r.receiver, r.arg(0))
	case catalog.Printf:
		m.grow(r.arg(0), m.format(r.arg(1), r.args[min(2, len(r.args)):]))
	case catalog.Grown:
		if c := m.plain(r.receiver); c.op == opAddr && !c.cell.shared {
			return m.peek(m.fieldCell(c.cell, pointee, stringType)), true
		}
	case catalog.Extend:
		return m.extend(r), true
	case catalog.Fill:
		m.fill(r.arg(0), r.arg(1))
	case catalog.Encode:
		return m.first(r, m.encode(r.arg(0))), true
	case catalog.Decode:
		return m.decode(r), true
	case catalog.NewError:
		return m.newError(r), true
	case catalog.JoinErrors:
		return m.joinErrors(r), true
	case catalog.Equal:
		if record := m.likely(r.arg(0)); record.op == opRow && m.blank(r.arg(1), 0) {
			return boolean(m.missing(record.event)), true
		}
		return nil, false
	case catalog.IsError:
		return boolean(m.ask(r.arg(0), func() cond.Cond { return m.isError(r.arg(0), r.arg(1)) })), true
	case catalog.IsMiss:
		if h := m.asHandle(m.likely(orNil(r.receiver))); h != nil && h.handle.event != nil {
			return boolean(m.missing(h.handle.event)), true
		}
		return boolean(m.isError(r.arg(0), missError)), true
	case catalog.WithValue:
		return &Value{op: opContext, typ: r.result, args: []*Value{orNil(r.context), r.arg(0), r.arg(1)}}, true
	case catalog.ContextValue:
		return m.contextValue(r.receiver, r.arg(0)), true
	case catalog.Cancelled:
		return choice(m.cancelled, &Value{op: opError, typ: r.result}, unknown(r.result)), true
	case catalog.Context:
		return m.carryContext(r), true
	default:
		return nil, false
	}
	return nil, true
}

// first gives v as a call's first result, and unknown values as the others.
func (m *machine) first(r *request, v *Value) *Value {
	if r.result.Kind != flow.Results {
		return v
	}
	results := m.opaque(r.result, r.callee.Name, nil)
	if len(results.args) > 0 {
		results.args[0] = v
	}
	return results
}

func (m *machine) format(layout *Value, args []*Value) *Value {
	if layout = m.plain(layout); layout.op != opConst {
		if text := m.spell(layout, "\x00"); layout.op == opUnknown || !strings.Contains(text, "%") {
			return m.opaque(stringType, "Sprintf", append([]*Value{layout}, args...))
		}
		layout = textValue(m.spellSQL(layout))
	}
	var parts []*Value
	next := 0
	for text := layout.text; text != ""; {
		literal, rest, found := strings.Cut(text, "%")
		parts = append(parts, textValue(literal))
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
			parts = append(parts, textValue("%"))
		} else if next++; next <= len(args) {
			parts = append(parts, args[next-1].unboxed())
		}
	}
	return concat(parts...)
}

func (m *machine) join(list, separator *Value) *Value {
	items, complete := m.elements(list)
	if !complete {
		items = append(items, m.opaque(stringType, "Join", []*Value{list}))
	}
	var parts []*Value
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	joined := concat(parts...)
	if length := m.lengthOf(list); length.op != opConst {
		return &Value{op: opUnknown, typ: stringType, hint: joined, origins: joined.origins}
	}
	return joined
}

func (m *machine) replace(r *request) *Value {
	result := m.opaque(r.result, r.callee.Name, r.args)
	if old := m.plain(r.arg(1)); old.op == opConst && old.text != "" && m.plain(r.arg(0)).op == opConst {
		result.hint = textValue(strings.ReplaceAll(m.plain(r.arg(0)).text, old.text, m.spellSQL(r.arg(2))))
	}
	return result
}

func (m *machine) grow(builder, text *Value) {
	if c := m.plain(builder); c.op == opAddr && !c.cell.shared {
		content := m.fieldCell(c.cell, pointee, stringType)
		m.assign(content, concat(m.narrow(m.peek(content)), text))
	}
}

func (m *machine) extend(r *request) *Value {
	source := m.opaque(r.result, r.callee.Name, r.all())
	if r.result.Kind != flow.Map {
		if len(r.all()) == 1 {
			return source
		}
		return changed(r.callee.Name, r.result, source)
	}
	clone := m.allocate(r.result)
	clone.value = source
	return addressOf(clone)
}

func (m *machine) encode(v *Value) *Value {
	content := m.likely(v)
	for depth := 0; content.op == opAddr && depth < 2 && content.cell.typ.Kind != flow.Map && content.cell.typ.Kind != flow.Slice; depth++ {
		content = m.likely(m.peek(content.cell))
	}
	return &Value{op: opEncoded, typ: stringType, args: []*Value{content}, origins: mergeOrigins(m.reached(content, 3), m.reached(v, 3))}
}

// decode fills a record from bytes. Bytes that a key held give that key's record, field by field.
func (m *machine) decode(r *request) *Value {
	inputs := r.all()
	var target *Value
	for i, arg := range slices.Backward(inputs) {
		if pointer := m.narrow(arg); pointer.op == opBoxed && pointer.typ.Kind == flow.Pointer && (target == nil || r.callee.Name == "Copy") {
			target, inputs = arg, slices.Delete(slices.Clone(r.all()), i, i+1)
		}
	}
	source := m.opaque(flow.Unknown, "", inputs)
	if target == nil {
		return m.opaque(r.result, r.callee.Name, nil)
	}
	if origin, ok := m.narrow(slices.Concat(inputs, []*Value{nilValue})[0]).Copies(); len(inputs) == 1 && ok && origin.Event.Resource.Store == catalog.Keys {
		source = &Value{op: opRow, event: origin.Event, origins: []Origin{origin}}
	}
	if c := m.likely(target); c.op == opAddr && !c.cell.shared && c.cell.value != nil && len(c.cell.value.origins) > 0 && len(source.origins) == 0 {
		// A request bound over a loaded record changes some fields, and nobody knows which.
		m.overwrite(target, choice(m.newAtom(atom{}), unknown(c.cell.typ), m.peek(c.cell)))
	} else {
		m.overwrite(target, source)
	}
	return m.opaque(r.result, r.callee.Name, nil)
}

func (m *machine) newError(r *request) *Value {
	if r.result.Kind != flow.Interface && r.result.Kind != flow.Pointer {
		return m.opaque(r.result, r.callee.Name, r.all())
	}
	err := &Value{op: opError, typ: r.result}
	for _, arg := range r.args {
		if wrapped := m.narrow(arg); wrapped.typ.Failure || wrapped.op == opError || wrapped.op == opChoice {
			err.args = append(err.args, wrapped)
		}
	}
	return err
}

// joinErrors is nil exactly where every error among its arguments is.
func (m *machine) joinErrors(r *request) *Value {
	result := nilValue
	for i, arg := range r.args {
		if i == 0 || r.callee.Name == "Join" {
			result = choice(m.truth(arg), &Value{op: opError, typ: r.result, args: []*Value{arg}}, result)
		}
	}
	return result
}

func (m *machine) contextValue(context, key *Value) *Value {
	return m.each(orNil(context), func(context *Value) *Value {
		if context = m.plain(context); context.op != opContext {
			return &Value{op: opUnknown, typ: flow.Unknown, text: unsetKey, args: []*Value{context, key}}
		}
		if a, b := m.narrow(context.args[1]), m.narrow(key); sameType(a.typ, b.typ) && (Same(a.known(), b.known()) || a.known().op != opConst && a.typ.Deref().Name != "") {
			return context.args[2]
		}
		return m.contextValue(context.args[0], key)
	})
}

// carryContext derives a context, or moves one in or out of a request, which stands for its context.
func (m *machine) carryContext(r *request) *Value {
	if r.context == nil {
		if carried := m.plain(orNil(r.receiver)); carried.op == opContext {
			return carried
		}
		return nil
	}
	if context := m.narrow(r.context); r.result.Kind == flow.Pointer && context.op == opContext {
		return &Value{op: opUnknown, typ: r.result, hint: context, nonZero: true}
	} else if r.result.Kind == flow.Pointer {
		return nil
	}
	return m.first(r, r.context)
}
