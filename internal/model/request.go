package model

import (
	"slices"
	"sync"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// request is a call of a library function, as the catalog sees it.
type request struct {
	catalog.Func
	callee   *link.Callee
	receiver *interp.Value // nil for a function
	context  *interp.Value // nil if it takes none
	args     []*interp.Value
	// into is where the value of a key is to go, or nil.
	into *interp.Value
	// open says that a variadic list has more members than args shows.
	open     bool
	typeArgs []*flow.Type
	result   *flow.Type
}

func (r *request) arg(i int) *interp.Value {
	if i < 0 || i >= len(r.args) {
		return interp.NilValue
	}
	return r.args[i]
}

func (r *request) all() []*interp.Value {
	if r.receiver == nil {
		return r.args
	}
	return append([]*interp.Value{r.receiver}, r.args...)
}

func (m *Host) isContext(v *interp.Value) bool {
	v = m.Likely(v)
	return v.Op == trace.OpContext || v.Type.IsContext() || catalog.IsRequest(v.Type.Deref().Name) && v.Type.Deref().Base() == "Context"
}

// requests holds those that have been carried out. A trace makes thousands, and keeps none.
var requests = sync.Pool{New: func() any { return new(request) }}

func (m *Host) newRequest(c *link.Callee, f catalog.Func, args []*interp.Value, typeArgs []*flow.Type, t *flow.Type) *request {
	r := requests.Get().(*request)
	*r = request{Func: f, callee: c, typeArgs: typeArgs, result: t}
	if c.Receiver != "" && len(args) > 0 {
		r.receiver, args = args[0], args[1:]
	}
	if c.Variadic && len(args) > 0 {
		rest, complete := m.Elements(args[len(args)-1])
		if r.open = !complete; r.open && len(rest) == 0 {
			rest = []*interp.Value{m.Unknown(flow.Unknown, args[len(args)-1])}
		}
		args = slices.Concat(args[:len(args)-1], rest)
	}
	if len(args) > 0 && m.isContext(args[0]) {
		r.context, args = args[0], args[1:]
	} else if len(args) > 1 && f.Sends() && m.isContext(args[1]) { // after the connection
		r.context, args = args[1], slices.Concat(args[:1], args[2:])
	}
	if c.Table != "" && len(args) > 0 {
		r.receiver, args = nil, slices.Concat(args[:1], []*interp.Value{interp.TextValue(c.Table), r.receiver}, args[1:])
	}
	r.args = args
	return r
}

// logDistance is the number of events after a write within which a log line may be about it.
const logDistance = 24

func (m *Host) noteLog(args []*interp.Value) {
	if m.Entry.Solo {
		for _, origin := range m.Opaque(flow.Unknown, "", args).Origins {
			origin.Event.Logged = true
		}
	}
	recent := m.Events[max(0, len(m.Events)-logDistance):]
	if slices.ContainsFunc(recent, func(e *trace.Event) bool { return e.Kind == trace.Write && e.Resource.Store == state.Table }) {
		m.Emit(trace.Log)
	}
}
