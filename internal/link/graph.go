package link

import (
	"go/types"
	"iter"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// The call graph has an edge wherever a function mentions another, since a function that is handed on is
// called sooner or later. A call whose target is open goes through a hub, which leads to every candidate:
//
//	s.store.Get(id)     the hub of Store.Get, then Get of each type that is converted to Store
//	s.hooks[name](ctx)  the hub of that signature, then each function of that signature that is handed on

// node is a function or a hub.
type node struct {
	fn             *Function // nil for a hub
	calls, callers []*node
	reaches        Reach
	// weight counts the instructions in it and in all that it calls, up to a limit.
	weight int
	// bySignature marks a hub of function values, whose candidates are little more than a guess.
	bySignature bool
	// vague marks a hub that leads to so much unrelated code that what its candidates reach says nothing of its callers.
	vague bool
}

type hubKey struct{ iface, method string }

type grapher struct {
	*Program
	hubs map[hubKey]*node
}

func (p *Program) buildGraph() {
	g := &grapher{p, map[hubKey]*node{}}
	for _, fn := range p.Functions {
		g.connect(fn)
	}
	g.spreadReach()
	for _, fn := range p.Functions {
		fn.weigh()
	}
	p.markLive()
}

func (n *node) call(target *node) {
	if target != nil {
		n.calls, target.callers = append(n.calls, target), append(target.callers, n)
	}
}

func (g *grapher) connect(fn *Function) {
	fn.SetsUp = slices.ContainsFunc(fn.Inputs(), func(t *flow.Type) bool { return g.LibraryOf(t) != nil && g.LibraryOf(t).SetsUp })
	fn.reaches = g.ownReach(fn)
	for _, id := range fn.Uses {
		if c := fn.Unit.Callees[id]; c != nil {
			fn.call(g.target(c))
		}
	}
	for _, id := range fn.Values {
		if c := fn.Unit.Callees[id]; c.Fn != nil {
			g.signatureHub(c.Fn.Signature).call(&c.Fn.node)
		}
	}
	for _, signature := range fn.Dispatches {
		fn.call(g.signatureHub(signature))
	}
}

func (g *grapher) signatureHub(signature string) *node {
	key := hubKey{method: signature}
	if g.hubs[key] == nil {
		g.hubs[key] = &node{bySignature: true, vague: isPlain(signature)}
	}
	return g.hubs[key]
}

// isPlain reports whether a signature names no type of its own, as func() and func(context.Context) error do not.
func isPlain(signature string) bool {
	names := strings.FieldsFunc(signature, func(r rune) bool { return r == ',' || r == ';' })
	return !slices.ContainsFunc(names, func(name string) bool { return name != "Context" && types.Universe.Lookup(name) == nil })
}

// target is the node that a callee leads to, or nil for a library's function.
func (g *grapher) target(c *Callee) *node {
	if c.Fn != nil {
		return &c.Fn.node
	}
	if c.Kind != flow.Abstract {
		return nil
	}
	iface := g.InterfaceOf(c)
	key := hubKey{iface.Name, c.Name}
	if hub := g.hubs[key]; hub != nil {
		return hub
	}
	hub := &node{vague: g.decls[iface.Name] == nil && !catalog.IsHandlerType(iface.Name)} // as io.Writer
	g.hubs[key] = hub
	for _, t := range g.Implementations(iface) {
		if d := g.decls[t.Deref().Name]; d != nil && d.Method(c.Name) != nil {
			hub.call(g.target(d.Target(d.Method(c.Name))))
		} else if library := g.LibraryMethod(c, t); library != nil {
			hub.reaches |= library.reaches()
		}
	}
	return hub
}

// InterfaceOf is the interface through which a method is called. For a type parameter, it is the one that declares the method.
func (p *Program) InterfaceOf(method *Callee) *flow.Type {
	if method.Type.Kind == flow.TypeParam {
		return &flow.Type{Kind: flow.Interface, Name: method.Package + "." + method.Receiver, Elem: flow.Unknown}
	}
	return method.Type
}

const maxWeight = 1 << 20

// LightWeight is the most that a light function weighs. Those are cheap enough to follow wherever they are called.
const LightWeight = 160

// Light reports whether the function, with all that it calls, is short.
func (f *Function) Light() bool { return f.weight <= LightWeight }

// weigh counts the instructions that a call of a node runs. A call through an interface counts for nothing where
// it leads to a store, since that is followed anyway, or to one implementation, which it only stands in front of.
func (n *node) weigh() int {
	if n.weight == 0 {
		n.weight = LightWeight + 1 // for a function that calls itself
		weight := 1
		if n.fn != nil {
			weight += n.fn.Size
		}
		for _, callee := range n.calls {
			if callee.fansOut() || (callee.fn != nil && !callee.fn.Observes) {
				weight += callee.weigh()
			}
		}
		n.weight = min(weight, maxWeight)
	}
	return n.weight
}

// fansOut reports whether n is the hub of an interface's method with several implementations, none of which uses a store.
func (n *node) fansOut() bool {
	return n.fn == nil && !n.bySignature && !n.vague && len(n.calls) > 1 && n.reaches&Store == 0
}

// Edge is the way in which one function comes to run another.
type Edge uint8

// The edges, from the surest.
const (
	Mention     Edge = iota // it names the function
	ByInterface             // it calls a method that the function may implement
	BySignature             // it calls a stored function value of the same signature
)

// Callees yields the functions that f may run.
func (f *Function) Callees() iter.Seq2[*Function, Edge] {
	return f.neighbours(func(n *node) []*node { return n.calls })
}

// Callers yields the functions that may run f.
func (f *Function) Callers() iter.Seq2[*Function, Edge] {
	return f.neighbours(func(n *node) []*node { return n.callers })
}

func (f *Function) neighbours(next func(*node) []*node) iter.Seq2[*Function, Edge] {
	return func(yield func(*Function, Edge) bool) {
		var hubs []*node // an interface's method may lead to another's, through an embedded field
		var visit func(*node, Edge) bool
		visit = func(from *node, edge Edge) bool {
			for _, n := range next(from) {
				switch {
				case n.fn != nil:
					if !yield(n.fn, edge) {
						return false
					}
				case n.bySignature:
					if !visit(n, BySignature) {
						return false
					}
				case from.fn != nil || !slices.Contains(hubs, n):
					if hubs = append(hubs, n); !visit(n, ByInterface) {
						return false
					}
				}
			}
			return true
		}
		visit(&f.node, Mention)
	}
}

// Mentioned reports whether any other function names f, or calls it through an interface.
func (f *Function) Mentioned() bool {
	for caller := range f.Callers() {
		if caller != f {
			return true
		}
	}
	return false
}
