package link

import (
	"iter"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// markLive finds the functions that a root can come to run.
func (p *Program) markLive() {
	seen := map[*node]bool{}
	var visit func(*node)
	visit = func(n *node) {
		if seen[n] || n.bySignature { // a function value is live only if live code mentions it
			return
		}
		seen[n] = true
		for _, callee := range n.calls {
			visit(callee)
		}
		if n.fn != nil {
			n.fn.Live = true
			for method := range p.HandedOut(n.fn) {
				visit(&method.node)
			}
		}
	}
	for _, fn := range p.Functions {
		if fn.Init || p.IsOffered(fn) || p.IsHook(fn) || fn == p.Main(fn.Unit) {
			visit(&fn.node)
		}
	}
}

// IsOffered reports whether importers that are out of sight may call fn: it is exported, beneath a root that is a library.
func (p *Program) IsOffered(fn *Function) bool { return fn.Exported && fn.Unit.offered }

// IsHook reports whether fn is a method that an ORM finds by its name, and calls for each record.
func (p *Program) IsHook(fn *Function) bool {
	return fn.Method && catalog.IsHook(fn.BaseName()) && !slices.ContainsFunc(fn.Inputs(), func(t *flow.Type) bool {
		return !t.IsContext() && !p.IsStoreType(t)
	})
}

// HandedOut yields the methods that fn lets a library call, by putting their receivers in its interfaces.
// With each comes whether that library only sets programs up.
func (p *Program) HandedOut(fn *Function) iter.Seq2[*Function, bool] {
	return func(yield func(*Function, bool) bool) {
		for _, boxing := range fn.Boxings {
			iface, concrete := fn.Unit.Types[boxing.Interface], fn.Unit.Types[boxing.Concrete]
			if !p.isForeign(iface) {
				continue
			}
			types, library := []*flow.Type{concrete}, p.LibraryOf(iface)
			if library != nil && library.StandsIn != "" && library.StandsIn == iface.Base() {
				continue
			}
			if concrete.Kind == flow.Interface {
				types = p.Implementations(concrete)
			}
			for _, t := range types {
				for _, method := range p.MethodsOf(t, func(name string) bool { return slices.Contains(boxing.Methods, name) }) {
					if !yield(method, library != nil && library.SetsUp) {
						return
					}
				}
			}
		}
	}
}

// MethodsOf lists some of the methods of one of the program's types.
func (p *Program) MethodsOf(t *flow.Type, wanted func(name string) bool) (methods []*Function) {
	d := p.decls[t.Deref().Name]
	if d == nil {
		return nil
	}
	for i := range d.Methods {
		if fn := d.Target(&d.Methods[i]).Fn; fn != nil && wanted(d.Methods[i].Name) {
			methods = append(methods, fn)
		}
	}
	return methods
}

// isForeign reports whether an interface's methods are called by code that is not followed: a library's, or protobuf's output.
func (p *Program) isForeign(iface *flow.Type) bool {
	d := p.decls[iface.Name]
	return d == nil || strings.Contains(d.File, ".pb.")
}
