package link

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// Entity is a record type that ent has generated, with the names of its table and columns.
type Entity struct {
	Type  *flow.Type // nil if there is no such entity
	Names *flow.Ent
}

// EntityOf finds the entity that a generated type is, or builds queries for. role is the type as catalog.Ent names it.
func (p *Program) EntityOf(pkgPath, typeName string) (e Entity, role string) {
	if u := p.units[pkgPath]; u == nil || u.Ent == nil {
		return Entity{}, typeName
	}
	for _, suffix := range slices.Concat([]string{""}, catalog.EntBuilders) {
		name, ok := strings.CutSuffix(typeName, suffix)
		if own := p.units[pkgPath+"/"+strings.ToLower(name)]; ok && own != nil && own.Ent.Name("Table") != "" {
			return Entity{&flow.Type{Kind: flow.Struct, Name: pkgPath + "." + name, Elem: flow.Unknown}, own.Ent}, "Entity" + suffix
		}
	}
	return Entity{}, typeName
}

// isEntHandle reports whether a type is one of ent's clients, builders or predicates, rather than a record.
func (p *Program) isEntHandle(t *flow.Type) bool {
	u := p.units[t.Package()]
	if u == nil || u.Ent == nil {
		return false
	}
	e, role := p.EntityOf(t.Package(), t.Base())
	if e.Type != nil {
		return role != "Entity"
	}
	return u.Name == "predicate" || slices.Contains([]string{"Client", "Tx", "config", "selector"}, role)
}

// Column is that of a field, or the foreign key of an edge that the entity's own table holds.
func (e Entity) Column(name string) string {
	if column := e.Names.Name("Field" + name); column != "" {
		return column
	}
	if edge := strings.TrimSuffix(name, "ID"); e.Names.Name(edge+"Table") == e.Names.Name("Table") {
		return e.Names.Name(edge + "Column")
	}
	return ""
}
