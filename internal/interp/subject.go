package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// One object of a type stands in for any whose wiring is out of sight. Where set-up has bound the objects of one
// wrapper to different tables, the handle of the stand-in says nothing of the others:
//
//	users  = &Store{db.Model(&User{})}
//	orders = &Store{db.Model(&Order{})}

type fieldKey struct{ typeName, field string }

// subject is what the first handle in a field is bound to, and whether another differs.
type subject struct {
	name   string
	varies bool
}

// noteSubjects records what the handles in an object's fields are bound to.
func (p *Program) noteSubjects(c *Cell) {
	for _, field := range c.Fields {
		if field.Value == nil {
			continue
		}
		for _, leaf := range Leaves(field.Value) {
			if leaf = leaf.Unboxed(); leaf.Op != trace.OpHandle {
				continue
			}
			key, name := fieldKey{c.Type.Name, field.Name}, leaf.Handle().Subject()
			if first, seen := p.subjects[key]; !seen || first.name != name {
				p.subjects[key] = subject{name: name, varies: seen}
			}
		}
	}
}

// hasUnknownSubject reports whether c is a field of a stand-in, in which the objects of its type have different tables.
func (m *Machine) hasUnknownSubject(c *Cell) bool {
	holder := c.Parent
	if holder == nil || holder.Parent != nil || holder.identity != nil || holder.origin != m.Program.instances[holder.Type.Name] {
		return false
	}
	return m.Program.subjects[fieldKey{holder.Type.Name, c.Name}].varies
}

// withoutUnset is what set-up has put in an interface on some paths, without what was there before.
// That could only be a stand-in, which adds nothing where each implementation is there already. v may be nil.
func (m *Machine) withoutUnset(v *Value, c *Cell) *Value {
	if v == nil || v.Op != trace.OpChoice || c.Type.Kind != flow.Interface || m.Program.Decl(c.Type.Name) == nil {
		return v
	}
	all := Leaves(v)
	wired := slices.DeleteFunc(slices.Clone(all), func(leaf *Value) bool { return leaf.Op == trace.OpUnknown && leaf.Home == c })
	isMissing := func(t *flow.Type) bool {
		return !slices.ContainsFunc(wired, func(leaf *Value) bool { return leaf.Type.Deref().Name == t.Deref().Name })
	}
	if len(wired) == 0 || len(wired) == len(all) || slices.ContainsFunc(m.Program.Implementations(c.Type), isMissing) {
		return v
	}
	return m.AnyOf(wired)
}
