package effects

import (
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// request is a call of a library function, as the catalog sees it.
type request struct {
	catalog.Func
	callee   *callee
	receiver *Value // nil for a function
	context  *Value // nil if it takes none
	args     []*Value
	// open says that a variadic list has more members than args shows.
	open     bool
	typeArgs []*flow.Type
	result   *flow.Type
}

func (r *request) arg(i int) *Value {
	if i < 0 || i >= len(r.args) {
		return nilValue
	}
	return r.args[i]
}

func (r *request) all() []*Value {
	if r.receiver == nil {
		return r.args
	}
	return append([]*Value{r.receiver}, r.args...)
}

const contextType = "context.Context"

func (m *machine) isContext(v *Value) bool {
	v = m.likely(v)
	return v.op == opContext || v.typ.Name == contextType || catalog.IsRequest(v.typ.Deref().Name) && v.typ.Deref().Base() == "Context"
}

func (m *machine) newRequest(c *callee, f catalog.Func, args []*Value, typeArgs []*flow.Type, t *flow.Type) *request {
	r := &request{Func: f, callee: c, typeArgs: typeArgs, result: t}
	if c.Receiver != "" && len(args) > 0 {
		r.receiver, args = args[0], args[1:]
	}
	if c.Variadic && len(args) > 0 {
		rest, complete := m.elements(args[len(args)-1])
		if r.open = !complete; r.open && len(rest) == 0 {
			rest = []*Value{unknown(flow.Unknown, args[len(args)-1])}
		}
		args = slices.Concat(args[:len(args)-1], rest)
	}
	if len(args) > 0 && m.isContext(args[0]) {
		r.context, args = args[0], args[1:]
	}
	r.args = args
	return r
}

func (m *machine) callLibrary(c *callee, f catalog.Func, args []*Value, typeArgs []*flow.Type, t *flow.Type) *Value {
	switch f.Action {
	case catalog.Exit:
		m.guard = cond.False
		return nil
	case catalog.Log:
		m.noteLog(args)
		return m.opaque(t, "", nil)
	}
	r := m.newRequest(c, f, args, typeArgs, t)
	for _, family := range []func(*request) (*Value, bool){m.generates, m.computes, m.synchronizes, m.serves, m.accesses, m.queries} {
		if result, ok := family(r); ok {
			if result == nil && m.guard != cond.False {
				return m.opaque(t, c.Name, nil)
			}
			return result
		}
	}
	return m.callOutside(r)
}

func (m *machine) noteLog(args []*Value) {
	if m.Entry.solo {
		for _, origin := range m.opaque(flow.Unknown, "", args).origins {
			origin.Event.logged = true
		}
	}
	recent := m.Events[max(0, len(m.Events)-maxNear):]
	if slices.ContainsFunc(recent, func(e *Event) bool { return e.Kind == Write && e.Resource.Store == catalog.Table }) {
		m.emit(Log)
	}
}

var mutating = regexp.MustCompile(`^(Add|Set|Put|Insert|Register|Load|Push|Append|Write|Parse|Store|Handle)`)

// callOutside calls a function of which little or nothing is known.
func (m *machine) callOutside(r *request) *Value {
	result := m.opaque(r.result, r.callee.Name, r.all())
	m.noteFill(r, result)
	if r.Action == catalog.Outside {
		e := m.emit(Outside)
		e.Label, e.Value = r.callee.Name, tuple(r.args...)
		m.blame(result, e)
		m.noteUnread(r)
	}
	for _, arg := range r.args {
		switch callback := m.plain(arg); {
		case callback.op == opClosure && callback.callee.fn != nil && callback.callee.fn.handles:
			m.launch(Request, callback, nil, true)
		case callback.op == opClosure && (r.Action == catalog.Outside || r.callee.Package != "net/http"):
			m.maybeCall(callback, r.all())
		case r.Action == catalog.Outside || r.callee.Package == "flag":
			m.loosen(arg, result)
		}
	}
	return result
}

// noteFill records a library's change to an object that this trace has made and published.
func (m *machine) noteFill(r *request, with *Value) {
	if r.receiver == nil {
		return
	}
	if c := m.plain(r.receiver).cell; c != nil && c.shared && !c.outside && c.parent == nil && mutating.MatchString(r.callee.Name) {
		m.memoryEvent(Write, catalog.Insert, c).Value = with
		m.markBulk()
	}
}

// callback finds the function among a request's arguments.
func (m *machine) callback(r *request) *Value {
	for _, arg := range r.args {
		if likely := m.likely(arg); likely.op == opClosure || likely.typ.Kind == flow.Signature {
			return arg
		}
	}
	return unknown(flow.Unknown)
}

// runCallback calls a request's callback with a context, and a handle for each other parameter.
func (m *machine) runCallback(r *request, context, h *Value) *Value {
	callback := m.callback(r)
	var args []*Value
	for _, t := range m.likely(callback).params() {
		switch {
		case context != nil && (t.Name == contextType || t.Base() == "SessionContext"):
			args = append(args, context)
		case h != nil:
			args = append(args, &Value{op: opHandle, typ: t, handle: h.handle})
		default:
			args = append(args, unknown(t))
		}
	}
	return m.call(callback, args, r.result)
}
