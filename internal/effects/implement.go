package effects

import (
	"maps"
	"slices"

	"github.com/racevet/racevet/internal/flow"
)

// boxedType is a type that the program puts in an interface.
type boxedType struct {
	concrete *flow.Type
	iface    string
}

type typeList struct{ types []*flow.Type }

// implements reports whether a type has an interface's methods, and whether that can be told.
func (p *Program) implements(concrete, iface *flow.Type) (implements, known bool) {
	if iface.Name == "" {
		return true, true
	}
	have, want := p.decls[concrete.Deref().Name], p.decls[iface.Name]
	if have == nil || want == nil {
		return false, false
	}
	for _, wanted := range want.Methods {
		if !slices.ContainsFunc(have.Methods, func(m flow.Method) bool {
			return m.Name == wanted.Name && (m.Signature == wanted.Signature || m.Signature == "" || wanted.Signature == "")
		}) {
			return false, true
		}
	}
	return true, true
}

// implementations lists the types that may stand behind one of the program's interfaces: those that it
// converts to that interface, or else those that it converts to any, or else those that it declares.
func (p *Program) implementations(iface *flow.Type) []*flow.Type {
	if p.decls[iface.Name] == nil {
		return nil
	}
	return p.implementers.get(iface.Name, func() *typeList {
		var found []*flow.Type
		add := func(t *flow.Type) {
			if !slices.ContainsFunc(found, func(other *flow.Type) bool { return other.Deref().Name == t.Deref().Name }) && len(found) <= maxAlternatives {
				found = append(found, t)
			}
		}
		for _, boxed := range p.boxed {
			if boxed.iface == iface.Name {
				add(boxed.concrete)
			}
		}
		if len(found) == 0 {
			for _, boxed := range p.boxed {
				if implements, _ := p.implements(boxed.concrete, iface); implements {
					add(boxed.concrete)
				}
			}
		}
		if len(found) == 0 {
			for _, u := range p.order {
				for _, d := range u.Decls {
					t := &flow.Type{Kind: flow.Pointer, Elem: &flow.Type{Kind: flow.Struct, Name: d.Name, Elem: flow.Unknown}}
					if implements, _ := p.implements(t, iface); implements && len(d.Fields) > 0 && !u.fake && !fakeName.MatchString(d.Name) {
						add(t)
					}
				}
			}
		}
		return &typeList{found}
	}).types
}

// crowdedTypes names the types that share an interface with more others than one call follows.
func (p *Program) crowdedTypes() map[string]bool {
	members := map[string]map[string]bool{}
	for _, boxed := range p.boxed {
		if members[boxed.iface] == nil {
			members[boxed.iface] = map[string]bool{}
		}
		members[boxed.iface][boxed.concrete.Deref().Name] = true
	}
	crowded := map[string]bool{}
	for iface, types := range members {
		if len(types) > maxAlternatives/2 && p.decls[iface] != nil {
			maps.Copy(crowded, types)
		}
	}
	return crowded
}
