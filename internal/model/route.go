package model

import (
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// router is a set of handlers behind the same middleware. Later traces read it, and only its maker writes it.
type router struct {
	parent *router
	maker  *trace.Entry
	routed bool
	// method and path are what it adds to the route of its handlers.
	method, path string
	// uses lists the middleware that was added to it, in order.
	uses []use
	// inherits is the number of the parent's uses that stand in front of it.
	inherits int
	// wrapper is the handler that the program has put around it, as in ListenAndServe(addr, logged(mux)).
	wrapper *interp.Value
	// wrappers counts the handlers within it.
	wrappers int
}

// use is middleware, with the prefixes of the paths for which it runs. With none, it runs for all.
type use struct {
	fn       *interp.Value
	prefixes []string
}

// alone is the route of middleware that is traced with no handler behind it.
var alone = new(router)

func (r *router) beneath(outer *router) bool {
	return r != nil && (r == outer || r.parent.beneath(outer))
}

func (r *request) isOrdered() bool {
	return r.Has(catalog.Ordered) || (r.Library != nil && r.Library.UseIsOrdered)
}

// newRouter derives a router. One that is ordered gets only the middleware that its parent has by now.
func (m *Host) newRouter(parent *router, ordered bool) *router {
	r := &router{parent: parent, maker: m.Entry, inherits: math.MaxInt}
	if parent != nil && ordered {
		r.inherits = len(parent.uses)
	}
	m.routers = append(m.routers, r)
	return r
}

// middleware lists all that stands in front of the router's handlers, outermost first.
func (r *router) middleware() []*interp.Value { return r.before("", math.MaxInt) }

// before lists what stands in front of a path beneath the router, with only so many of its own uses.
func (r *router) before(path string, own int) (chain []*interp.Value) {
	if r == nil {
		return nil
	}
	chain = r.parent.before(joinPaths(r.path, path), r.inherits)
	if r.wrapper != nil {
		chain = append(chain, r.wrapper)
	}
	for _, u := range r.uses[:min(own, len(r.uses))] {
		if u.prefixes == nil || slices.ContainsFunc(u.prefixes, func(prefix string) bool { return mayBeginWith(path, prefix) }) {
			chain = append(chain, u.fn)
		}
	}
	return chain
}

// Key names the router's middleware.
func (r *router) Key() string {
	var key strings.Builder
	for _, fn := range r.middleware() {
		key.WriteString(" via " + fn.Callee.Text)
	}
	return key.String()
}

func (m *Host) routerOf(v *interp.Value) *router {
	if h := handleIn(m.Likely(interp.OrNil(v))); h != nil {
		return h.router
	}
	return nil
}

// serves handles routers, middleware and responses.
func (m *Host) serves(r *request) (*interp.Value, bool) {
	switch r.Action {
	case catalog.Route:
		m.route(r)
	case catalog.RouteTable:
		m.routeTable(r)
	case catalog.Behind:
		h := &handle{router: m.newRouter(nil, false), routes: m.handlersIn(r.args[min(1, len(r.args)):])}
		m.use(h.router, m.flatten(r.args[:min(1, len(r.args))]))
		return handleValue(r.result, h), true
	case catalog.Use:
		m.use(m.routerOf(r.receiver), r.args, m.prefixes(r)...)
		return r.receiver, r.result.Kind != flow.Results
	case catalog.Group:
		return m.group(r), true
	case catalog.Delegate:
		return m.delegate(r), true
	case catalog.Service:
		m.service(r)
	case catalog.Resolvers:
		return m.serveResolvers(r), true
	case catalog.Respond, catalog.Abort:
		m.respond(r)
	case catalog.Stash, catalog.Unstash, catalog.Carry:
		return m.stash(r), true
	default:
		return nil, false
	}
	return nil, true
}

// serve makes an entry of a handler, behind a router's middleware. in may be nil.
func (m *Host) serve(handler *interp.Value, in *router) { m.serveMethods(handler, in, isHandlerMethod) }

func (m *Host) serveMethods(handler *interp.Value, in *router, methods func(name string) bool) {
	for _, task := range m.Launch(trace.Request, handler, nil, methods) {
		if task.Repeats, task.Recurs, task.Loop = true, true, nil; in != nil {
			task.Route = in
		}
	}
}

// service registers the methods of an RPC service, which is the last argument.
func (m *Host) service(r *request) {
	server := m.routerOf(r.receiver)
	if server == nil {
		server = m.routerOf(r.arg(0))
	}
	for i, service := range r.args {
		if i == len(r.args)-1 || r.Has(catalog.EachArgument) {
			m.serveMethods(service, server, token.IsExported)
		}
	}
}

// use adds middleware to a router. Only that which can bear on a handler runs in its trace, and each also runs alone.
func (m *Host) use(r *router, middleware []*interp.Value, prefixes ...string) {
	for _, arg := range middleware {
		if option := m.routerOf(arg); option != nil && r != nil && r.maker == m.Entry { // interceptors come as options
			for _, fn := range option.middleware() {
				r.uses = append(r.uses, use{fn: fn})
			}
		}
		for _, fn := range m.FunctionsIn(arg, nil) {
			if r != nil && r.maker == m.Entry && bearsOnHandler(fn.Callee.Fn) {
				r.uses = append(r.uses, use{fn, prefixes})
			}
			m.serve(fn, alone)
		}
	}
}

func bearsOnHandler(middleware *link.Function) bool {
	return middleware.Reaches(link.Store|link.Sync) && !middleware.Observes
}

func (m *Host) route(r *request) {
	own := m.routerOf(r.receiver)
	if own != nil && own.maker == m.Entry {
		m.noteFill(r, interp.NilValue)
		own.routed = true
	}
	handlers := slices.DeleteFunc(slices.Clone(r.args), m.isText)
	if server := m.Likely(interp.OrNil(r.receiver)); server.Op == trace.OpAddr && server.Cell.Type.Name == "net/http.Server" {
		handlers = []*interp.Value{m.Peek(m.FieldCell(server.Cell, "Handler", flow.Unknown))}
	}
	if len(handlers) == 0 {
		return
	}
	at := len(handlers) - 1
	if r.Has(catalog.HandlerFirst) {
		at = max(0, slices.IndexFunc(handlers, func(v *interp.Value) bool { return len(m.FunctionsIn(v, nil)) > 0 }))
	}
	handler, in := handlers[at], m.newRouter(own, r.isOrdered())
	in.method, in.path = m.pattern(r)
	m.use(in, slices.Delete(handlers, at, at+1))
	if mounted := m.routerOf(handler); mounted != nil && mounted.maker == m.Entry && mounted.parent == nil && !in.beneath(mounted) {
		mounted.parent = in
	}
	m.noteWrapper(handler)
	m.serve(handler, in)
}

// routeTable registers the handlers in lists of routes, some of which have middleware of their own.
func (m *Host) routeTable(r *request) {
	in, handlers := m.routerOf(r.receiver), m.handlersIn(r.args)
	if behind := handleIn(m.Likely(r.arg(0))); behind != nil && behind.router != nil && behind.router.maker == m.Entry {
		behind.router.parent = in
		in, handlers = behind.router, behind.routes
	}
	for _, handler := range handlers {
		m.serve(handler, in)
	}
}

func (m *Host) handlersIn(routes []*interp.Value) (handlers []*interp.Value) {
	for _, route := range routes {
		handlers = append(handlers, m.functionsWithin(route, maxNesting)...)
	}
	return handlers
}

func (m *Host) group(r *request) *interp.Value {
	sub := m.newRouter(m.routerOf(r.receiver), r.isOrdered())
	sub.method, sub.path = m.pattern(r)
	h := handleValue(r.result.First(), &handle{router: sub})
	for _, arg := range r.args {
		if params := m.Plain(arg).Params(); len(params) == 1 && slices.Contains(catalog.RouterTypes, params[0].Deref().Base()) {
			m.Call(arg, []*interp.Value{h}, flow.Unknown)
		} else {
			m.use(sub, []*interp.Value{arg})
		}
	}
	return m.first(r, h)
}

// Finish finds the handlers that the program has put around its routers, wherever it goes on to serve them.
func (m *Host) Finish() {
	if len(m.routers) > 0 {
		m.Guard = cond.True
		for _, made := range m.Made() {
			m.noteWrapper(made)
		}
	}
}

// noteWrapper notes a handler that passes requests on to a router. Of several around one router, the outermost holds the others.
func (m *Host) noteWrapper(handler *interp.Value) {
	for _, wrapper := range m.FunctionsIn(handler, func(name string) bool { return name == "ServeHTTP" }) {
		if r, depth := m.wrapped(wrapper, 1); r != nil && r.maker == m.Entry && depth > r.wrappers {
			r.wrapper, r.wrappers = wrapper, depth
			m.serve(wrapper, nil)
		}
	}
}

// maxWrappers is the number of handlers around a router that are looked through.
const maxWrappers = 16

// wrapped finds the router to which a handler passes requests on, and through how many handlers.
func (m *Host) wrapped(handler *interp.Value, depth int) (r *router, through int) {
	fn := handler.Callee.Fn
	if !fn.Handles || depth > maxWrappers {
		return nil, 0
	}
	for _, held := range m.handlersHeld(handler) {
		if r = m.routerOf(held); r != nil {
			return r, depth
		}
		for _, inner := range m.FunctionsIn(held, isHandlerMethod) {
			if r, through = m.wrapped(inner, depth+1); r != nil {
				return r, through
			}
		}
	}
	return nil, 0
}

// handlersHeld lists the values of handler types among a function's captured variables, or its receiver's fields.
func (m *Host) handlersHeld(handler *interp.Value) (held []*interp.Value) {
	for _, arg := range handler.Args {
		if arg = arg.Unboxed(); arg.Op == trace.OpStruct {
			held = append(held, arg.Args[1:]...)
		}
		if arg.Op != trace.OpAddr {
			continue
		}
		for _, c := range append([]*interp.Cell{arg.Cell}, arg.Cell.Fields...) {
			if c.Value != nil && (handler.Bound || c == arg.Cell) && (catalog.IsHandlerType(c.Type.Name) || m.routerOf(c.Value) != nil) {
				held = append(held, c.Value)
			}
		}
	}
	return held
}
