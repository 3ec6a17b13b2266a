package link

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

func (p *Program) noteBoxings(u *Unit) {
	for _, fn := range u.Functions {
		for _, boxing := range fn.Boxings {
			iface := u.Types[boxing.Interface].Name
			concrete := u.Types[boxing.Concrete]
			p.boxed[iface] = addType(p.boxed[iface], concrete)
			p.boxers[concrete.Deref().Name] = append(p.boxers[concrete.Deref().Name], fn)
		}
	}
}

// Boxers lists the functions that put a named type, or a pointer to it, in an interface.
func (p *Program) Boxers(typeName string) []*Function { return p.boxers[typeName] }

func addType(types []*flow.Type, t *flow.Type) []*flow.Type {
	if slices.ContainsFunc(types, func(other *flow.Type) bool { return other.Deref().Name == t.Deref().Name }) {
		return types
	}
	return append(types, t)
}

// Implements reports whether a type has an interface's methods, and whether that can be told.
func (p *Program) Implements(concrete, iface *flow.Type) (implements, known bool) {
	if iface.Name == "" {
		return true, true
	}
	have, want := p.decls[concrete.Deref().Name], p.decls[iface.Name]
	if have == nil || want == nil {
		return false, false
	}
	for _, wanted := range want.Methods {
		method := have.Method(wanted.Name)
		if method == nil {
			return false, true
		}
		if generic := method.Signature == "" || wanted.Signature == ""; !generic && method.Signature != wanted.Signature {
			return false, true
		}
	}
	return true, true
}

// Implementations lists the types that may stand behind an interface: those that the program converts to it,
// directly or by way of other interfaces. Where there are none, any of its structs with the right methods may.
func (p *Program) Implementations(iface *flow.Type) []*flow.Type {
	return p.implementers.Get(iface.Name, func() []*flow.Type {
		found := p.converted(iface, map[string]bool{})
		if len(found) > 0 || p.decls[iface.Name] == nil {
			return found
		}
		for _, u := range p.Units {
			for _, d := range u.Decls {
				if len(d.Fields) == 0 || len(d.Methods) < len(p.decls[iface.Name].Methods) {
					continue
				}
				t := &flow.Type{Kind: flow.Pointer, Elem: &flow.Type{Kind: flow.Struct, Name: d.Name, Elem: flow.Unknown}}
				if implements, _ := p.Implements(t, iface); implements && !isTestDouble(d) {
					found = append(found, t)
				}
			}
		}
		return found
	})
}

func (p *Program) converted(iface *flow.Type, seen map[string]bool) (found []*flow.Type) {
	if seen[iface.Name] || iface.Name == "" {
		return nil
	}
	seen[iface.Name] = true
	for _, t := range p.boxed[iface.Name] {
		if t.Kind != flow.Interface || p.IsStoreType(t) {
			found = addType(found, t)
			continue
		}
		for _, inner := range p.converted(t, seen) {
			if implements, known := p.Implements(inner, iface); implements || !known {
				found = addType(found, inner)
			}
		}
	}
	return found
}

// isTestDouble reports whether a struct is built on a mocking library.
func isTestDouble(d *flow.Decl) bool {
	return slices.ContainsFunc(d.Fields, func(f flow.Field) bool { return slices.Contains(catalog.Mocks, f.Type.Deref().Name) })
}

// IsStateful reports whether two values of a type would not be interchangeable: it holds a lock, a channel or a connection.
func (p *Program) IsStateful(t *flow.Type) bool {
	if t = t.Deref(); t.Kind == flow.Chan || t.Package() == "sync" || t.Package() == "sync/atomic" {
		return true
	}
	d := p.decls[t.Name]
	if d == nil {
		return slices.Contains(catalog.Stateful, t.Base())
	}
	return d.Synced || d.Method("Close") != nil || slices.ContainsFunc(d.Fields, func(f flow.Field) bool { return f.Type.Kind == flow.Chan })
}
