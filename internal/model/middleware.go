package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Middleware runs in its handler's trace, so that the handler sees its transaction, its lock and its checks.
//
// Where middleware passes the request on while it holds something, or after it has used a store, the rest of
// the chain runs right there. Otherwise the order cannot matter, and the rest runs after it has returned,
// once for all the places where it passes the request on. That keeps a long chain linear.
//
// In a handler's trace, only what it does to stores and locks is followed. All else shows in a trace of the middleware alone.

// middlewareBudget is the number of instructions that a trace spends on one middleware's heavy callees.
const middlewareBudget = 1_500

// chain is the progress of one request through the middleware to its handler.
type chain struct {
	middleware []*interp.Value
	handler    *interp.Value
	args       []*interp.Value
	// request holds the objects that stand for the request, by the names of their types.
	request map[string]*interp.Value
	current *stage
}

// stage is one running middleware.
type stage struct {
	level int
	// params lists the types of what it was given, which is also what it passes on.
	params []*flow.Type
	// events and spans count those that were there when it began.
	events, spans int
	// passed holds where it has passed the request on, waiting where the rest is yet to run, and aborted where it must not.
	passed, waiting, aborted cond.Cond
	// ran says that the rest has run in place, and held that it did so within a span of this stage.
	ran, held bool
}

// nextCaller is the function that middleware is given as the rest of its chain.
var nextCaller = &link.Callee{Operand: &flow.Operand{Kind: flow.Function, Type: flow.Unknown}}

// Start runs the task's function behind its middleware.
func (m *Host) Start(target *interp.Value, args []*interp.Value) *interp.Value {
	if route, ok := m.Task.Route.(*router); ok {
		m.Entry.Route = route.title()
		middleware := slices.DeleteFunc(m.AdoptAll(route.middleware()), func(fn *interp.Value) bool { return passesOver(fn, target) })
		m.chain = &chain{middleware: middleware, handler: target, args: args, request: map[string]*interp.Value{}}
		if route == alone {
			return m.runMiddleware(new(stage), target)
		}
		return m.proceed(0)
	}
	result := m.Call(target, m.hookArguments(args), flow.Unknown)
	if result != nil && m.Entry.Kind == trace.Exported {
		m.offer(result)
	}
	return result
}

// passesOver reports whether middleware is an interceptor for the other kind of RPC. Only a method that does not stream takes a context.
func passesOver(middleware, handler *interp.Value) bool {
	return slices.ContainsFunc(middleware.Params(), func(t *flow.Type) bool {
		streams, intercepts := catalog.InterceptsStreams[t.Deref().Name]
		return intercepts && streams == slices.ContainsFunc(handler.Params(), (*flow.Type).IsContext)
	})
}

// offer makes entries of the handlers that an exported function returns to its caller.
func (m *Host) offer(result *interp.Value) {
	for _, member := range result.Members() {
		for _, handler := range m.FunctionsIn(member, func(name string) bool { return name == "ServeHTTP" }) {
			if handler.Callee.Fn.Handles {
				m.serve(handler, nil)
			}
		}
	}
}

// proceed runs the chain from a level on.
func (m *Host) proceed(level int) *interp.Value {
	c, outer := m.chain, m.chain.current
	defer func() { c.current = outer }()
	if level == len(c.middleware) {
		c.current = nil
		return m.AsHandler(func() *interp.Value { return m.Call(c.handler, m.requestFor(c.handler, c.args), flow.Unknown) })
	}
	s := &stage{level: level, events: len(m.Events), spans: len(m.Within())}
	c.current = s
	result := m.AsMiddleware(middlewareBudget, func() *interp.Value { return m.runMiddleware(s, c.middleware[level]) })
	after := m.Guard
	// In some routers the chain goes on by itself. Elsewhere, middleware that was never seen to pass the request on is taken to.
	if s.passed == cond.False || slices.ContainsFunc(s.params, m.goesOn) {
		s.waiting = m.Or(s.waiting, m.And(after, m.Or(s.passed, s.aborted).Not()))
	}
	if s.waiting != cond.False && (!s.ran || s.held) {
		m.Guard = s.waiting
		m.proceed(level + 1)
		m.Guard = after
	}
	return result
}

func (m *Host) goesOn(request *flow.Type) bool {
	library := m.Program.LibraryOf(request)
	return library != nil && library.GoesOn
}

// runMiddleware calls middleware of any shape: func(c), func(next) handler, or func(ctx, request, info, next).
func (m *Host) runMiddleware(s *stage, middleware *interp.Value) *interp.Value {
	s.params = middleware.Params()
	result := m.Call(middleware, m.requestFor(middleware, m.Arguments(middleware)), flow.Unknown)
	if result == nil || len(s.params) != 1 || middleware.Callee.Fn.Handles {
		return result
	}
	for _, handler := range m.FunctionsIn(result, isHandlerMethod) {
		s.params = handler.Params()
		return m.Call(handler, m.requestFor(handler, m.Arguments(handler)), flow.Unknown)
	}
	return nil
}

// requestFor puts the request's objects, and the rest of the chain, in the place of arguments that were made up.
func (m *Host) requestFor(fn *interp.Value, madeUp []*interp.Value) []*interp.Value {
	args := slices.Clone(madeUp)
	for i, t := range fn.Params() {
		switch name := t.Deref().Name; {
		case t.Kind == flow.Signature || catalog.IsHandlerType(name):
			args[i] = interp.Closure(nextCaller)
		case name == "":
		case m.chain.request[name] != nil:
			args[i] = m.chain.request[name]
		default:
			m.chain.request[name] = args[i]
		}
	}
	return args
}

// delegate passes a request on to a handler, to a router, or to the rest of the chain.
func (m *Host) delegate(r *request) *interp.Value {
	if next := m.Plain(interp.OrNil(r.receiver)); next.Op == trace.OpClosure {
		return m.Call(next, r.args, r.result)
	}
	if len(r.args) == 0 || m.routerOf(r.receiver) != nil {
		return m.next(r.args, r.result)
	}
	m.loosenResponse(r.args)
	return nil
}

// loosenResponse lets a handler that is not run here write to the first of its arguments, such as a recorder of its status.
func (m *Host) loosenResponse(args []*interp.Value) {
	if len(args) > 1 {
		m.Loosen(args[0], m.Unknown(flow.Unknown))
	}
}

// next passes the request on from the running middleware.
func (m *Host) next(args []*interp.Value, t *flow.Type) *interp.Value {
	m.loosenResponse(args)
	if m.chain == nil || m.chain.current == nil {
		return m.Opaque(t, "", nil)
	}
	s := m.chain.current
	for i, arg := range args[:min(len(args), len(s.params))] {
		name := s.params[i].Deref().Name
		m.chain.request[name] = m.Choice(m.Guard, arg, m.chain.request[name])
	}
	s.passed = m.Or(s.passed, m.Guard)
	holds := len(m.Within()) > s.spans
	usedStore := slices.ContainsFunc(m.Events[s.events:], func(e *trace.Event) bool {
		return e.IsAccess() && e.Resource.Store != state.Memory && m.Meet(e.Guard, m.Guard)
	})
	if (holds && !s.held) || (usedStore && !s.ran) {
		s.ran, s.held = true, holds
		if result := m.proceed(s.level + 1); result != nil && len(result.Members()) == len(t.Members()) {
			return result
		}
	} else if !holds && !usedStore {
		s.waiting = m.Or(s.waiting, m.Guard)
	}
	return m.Opaque(t, "", nil)
}

// abort keeps the rest of the chain from running on the current path.
func (m *Host) abort() {
	if m.chain != nil && m.chain.current != nil {
		m.chain.current.aborted = m.Or(m.chain.current.aborted, m.Guard)
	}
}

// stash keeps a value in a router's context for the rest of the request, or gives one that was kept.
func (m *Host) stash(r *request) *interp.Value {
	context := m.PlaceOf(m.Narrow(interp.OrNil(r.receiver)), flow.Unknown)
	if context == nil || context.Shared {
		return nil
	}
	key, kept := "(request)", r.args
	if r.Action != catalog.Carry {
		key, kept = "("+m.Spell(r.arg(0), "*")+")", r.args[min(1, len(r.args)):]
	} else if r.context != nil {
		kept = []*interp.Value{r.context}
	}
	c := m.FieldCell(context, key, r.result.First())
	if len(kept) > 0 {
		m.Assign(c, kept[0])
		return nil
	}
	return m.first(r, m.relayed(m.Peek(c)))
}

// relayed is a value that middleware may have left for its handler. The handler is run behind one of the middleware's
// paths only, so it must not fold a branch on a nil, an error or a constant that this one has left.
func (m *Host) relayed(v *interp.Value) *interp.Value {
	if m.chain == nil {
		return v
	}
	switch held := m.Likely(v); {
	case held.Op == trace.OpConst, held.Op == trace.OpZero, held.Op == trace.OpError, held.Type.Failure:
		return m.Opaque(flow.Unknown, "", nil).From(trace.FromInput)
	}
	return v
}
