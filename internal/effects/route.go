package effects

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// router is a set of handlers behind the same middleware. Traces share it, and only its maker writes it.
type router struct {
	parent *router
	maker  *Entry
	routed bool
}

func (r *router) beneath(outer *router) bool {
	return r != nil && (r == outer || r.parent.beneath(outer))
}

func (m *machine) routerOf(v *Value) *router {
	if v == nil {
		return nil
	}
	if v = m.likely(v); v.op == opHandle {
		return v.handle.router
	}
	return nil
}

// serves handles routers, middleware and responses.
func (m *machine) serves(r *request) (*Value, bool) {
	switch r.Action {
	case catalog.Route:
		return m.route(r), true
	case catalog.Use:
		m.register(r.args, nil, m.routerOf(r.receiver))
		return r.receiver, r.result.Kind != flow.Results
	case catalog.Group:
		return m.group(r), true
	case catalog.Delegate:
		if next := m.plain(orNil(r.receiver)); next.op == opClosure {
			return m.call(next, r.args, r.result), true
		}
		e := m.emit(Delegate)
		if router := m.routerOf(r.receiver); router != nil {
			e.Value = handleValue(flow.Unknown, &handle{router: router})
		}
	case catalog.Service:
		m.eachKnown(r.arg(len(r.args)-1), func(service *Value) *Value {
			for _, method := range m.boundMethods(service, token.IsExported) {
				m.launch(Request, method, nil, true)
			}
			return nil
		})
	case catalog.Respond:
		if r.callee.Name == "NotFound" || r.callee.Name == "Error" || slices.ContainsFunc(r.args, m.isErrorStatus) {
			m.emit(Refuse)
		}
	default:
		return nil, false
	}
	return nil, true
}

func (m *machine) isErrorStatus(v *Value) bool {
	status, ok := m.plain(v).integer()
	return ok && status >= 400 && status < 600
}

// register makes entries of the handlers among args, which serve in one router or stand in front of another.
func (m *machine) register(args []*Value, in, front *router) {
	for _, arg := range args {
		for _, entry := range m.launchAll(Request, arg, true) {
			if in != nil {
				entry.routers = []*router{in}
			} else {
				entry.fronts = []*router{front}
			}
		}
	}
}

func (m *machine) route(r *request) *Value {
	own := m.routerOf(r.receiver)
	if own != nil && own.maker == m.Entry {
		m.noteFill(r, nilValue)
		own.routed = true
	}
	handlers := slices.DeleteFunc(slices.Clone(r.args), m.isText)
	if server := m.likely(orNil(r.receiver)); server.op == opAddr && server.cell.typ.Name == "net/http.Server" {
		handlers = []*Value{m.peek(m.fieldCell(server.cell, "Handler", flow.Unknown))}
	}
	if len(handlers) == 0 {
		return nil
	}
	// Gin takes the handler last, after its middleware; echo takes it first.
	handler := len(handlers) - 1
	if last := m.likely(handlers[handler]); last.op == opClosure && last.callee.fn != nil && !last.callee.fn.handles {
		handler = 0
	}
	chain := &router{parent: own, maker: m.Entry}
	if mounted := m.routerOf(handlers[handler]); mounted != nil && mounted.maker == m.Entry && mounted.parent == nil && !chain.beneath(mounted) {
		mounted.parent = chain
	}
	m.register(handlers[handler:handler+1], chain, nil)
	m.register(slices.Delete(handlers, handler, handler+1), nil, chain)
	return nil
}

func (m *machine) group(r *request) *Value {
	sub := &router{parent: m.routerOf(r.receiver), maker: m.Entry}
	h := handleValue(r.result, &handle{router: sub})
	for _, arg := range r.args {
		if params := m.plain(arg).params(); len(params) == 1 && params[0].Deref().Base() == "Router" {
			m.call(arg, []*Value{h}, flow.Unknown)
		} else {
			m.register([]*Value{arg}, nil, sub)
		}
	}
	return h
}

// markGuarded finds the handlers that every router reaches through middleware that holds a lock or a transaction.
func (p *Program) markGuarded() {
	guarded := map[*router]bool{}
	for _, t := range p.traces {
		for _, e := range t.Events {
			if e.Kind != Delegate || !slices.ContainsFunc(e.Within, func(span *Event) bool { return span.Excludes() || span.Kind == Begin }) {
				continue
			}
			if !slices.ContainsFunc(e.Within, (*Event).Excludes) {
				p.AmbientTx = true
				continue
			}
			if e.Value != nil && e.Value.op == opHandle {
				guarded[e.Value.handle.router] = true
			}
			for _, front := range t.Entry.fronts {
				guarded[front] = true
			}
		}
	}
	open := func(r *router) bool {
		for ; r != nil; r = r.parent {
			if guarded[r] {
				return false
			}
		}
		return true
	}
	for _, t := range p.traces {
		if e := t.Entry; len(e.routers) > 0 && !slices.ContainsFunc(e.routers, open) || e.detached && e.Parent.Guarded {
			e.Guarded = true
		}
	}
}
