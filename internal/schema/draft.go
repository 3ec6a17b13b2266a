package schema

import (
	"reflect"
	"slices"

	"github.com/racevet/racevet/internal/sqltext"
)

// A draft is a table while migrations are applied to it.
type draft struct {
	name string
	// source is the file that created the table.
	source           string
	created, dropped bool
	// unread says that a statement may have given the table a key that could not be read.
	unread      bool
	columns     []column
	constraints []constraint
}

type column struct {
	name            string
	notNull, folded bool
	// initial is the column's default.
	initial sqltext.Expr
	// generated is what a generated column derives from, or nil.
	generated *Key
}

type constraintKind uint8

const (
	uniqueKey constraintKind = iota
	check
	exclusion
)

type constraint struct {
	kind constraintKind
	// name is the given name, or PostgreSQL's default. mysqlName is MySQL's default.
	name, mysqlName string
	Key
}

func (c constraint) isNamed(name string) bool {
	return name != "" && (c.name == name || c.mysqlName == name)
}

// column returns the column of this name. One that is not known is a blank that belongs to no table.
func (t *draft) column(name string) *column {
	if i := slices.IndexFunc(t.columns, func(c column) bool { return c.name == name }); i >= 0 {
		return &t.columns[i]
	}
	return &column{}
}

// setColumn adds a column, or replaces the one of its name.
func (t *draft) setColumn(c column) {
	if known := t.column(c.name); known.name != "" {
		*known = c
	} else {
		t.columns = append(t.columns, c)
	}
}

func (t *draft) removeWhere(match func(constraint) bool) {
	t.constraints = slices.DeleteFunc(t.constraints, match)
}

// dropConstraint removes one constraint, since several may share MySQL's default name.
func (t *draft) dropConstraint(name string) {
	i := slices.IndexFunc(t.constraints, func(c constraint) bool { return c.name == name })
	if i < 0 {
		i = slices.IndexFunc(t.constraints, func(c constraint) bool { return c.isNamed(name) })
	}
	if i >= 0 {
		t.constraints = slices.Delete(t.constraints, i, i+1)
	}
}

func (t *draft) renameConstraint(from, to string) {
	for i, c := range t.constraints {
		if to != "" && c.isNamed(from) {
			t.constraints[i].name, t.constraints[i].mysqlName = to, ""
		}
	}
}

// dropColumn removes a column and its constraints. MySQL instead keeps a key on the remaining columns.
func (t *draft) dropColumn(name string, shrinkKeys bool) {
	isDropped := func(column string) bool { return column == name }
	t.columns = slices.DeleteFunc(t.columns, func(c column) bool { return c.name == name })
	for i, c := range t.constraints {
		if shrinkKeys && c.kind == uniqueKey && len(c.Columns) > 1 {
			t.constraints[i].Columns = slices.DeleteFunc(slices.Clone(c.Columns), isDropped)
		}
	}
	t.removeWhere(func(c constraint) bool {
		return slices.Contains(c.Columns, name) ||
			slices.ContainsFunc(c.Where, func(p sqltext.Predicate) bool { return p.Column == name })
	})
}

func (t *draft) renameColumn(from, to string) {
	if to == "" {
		return
	}
	t.column(from).name = to
	for i, c := range t.constraints {
		t.constraints[i].Key = c.renamed(from, to)
	}
	for i, c := range t.columns {
		if c.generated != nil {
			source := c.generated.renamed(from, to)
			t.columns[i].generated = &source
		}
	}
}

func (k Key) renamed(from, to string) Key {
	k.Columns, k.Folded, k.Where = renamed(k.Columns, from, to), renamed(k.Folded, from, to), renamedFilter(k.Where, from, to)
	return k
}

func renamedFilter(filter []sqltext.Predicate, from, to string) []sqltext.Predicate {
	filter = slices.Clone(filter)
	for i := range filter {
		p := &filter[i]
		if p.Value.Columns = renamed(p.Value.Columns, from, to); p.Column == from {
			p.Column = to
		}
		p.Any = slices.Clone(p.Any)
		for arm := range p.Any {
			p.Any[arm] = renamedFilter(p.Any[arm], from, to)
		}
	}
	return filter
}

func renamed(names []string, from, to string) []string {
	names = slices.Clone(names)
	if i := slices.Index(names, from); i >= 0 {
		names[i] = to
	}
	return names
}

func (t *draft) copyFrom(model *draft, withConstraints bool) {
	t.columns = slices.Clone(model.columns)
	if withConstraints {
		t.constraints = slices.Clone(model.constraints)
	}
}

// addTo merges the draft into a table. A key on a generated column also counts on what that derives from.
func (t *draft) addTo(table *Table) {
	for _, c := range t.constraints {
		switch c.kind {
		case uniqueKey:
			table.addKey(t.resolved(c.Key, true))
			table.addKey(t.resolved(c.Key, false))
		case check:
			table.Checks = appendDistinct(table.Checks, Check{Columns: c.Columns, Where: c.Where})
		case exclusion:
			table.Exclusion = true
		}
	}
	for _, c := range t.columns {
		table.addColumn(c.name, !c.notNull && !slices.Contains(table.PrimaryKey(), c.name), c.initial)
	}
}

// resolved completes a key with what the definitions of its columns say.
func (t *draft) resolved(key Key, throughGenerated bool) Key {
	resolved := Key{Primary: key.Primary, Folded: slices.Clone(key.Folded), Where: slices.Clone(key.Where)}
	for _, name := range key.Columns {
		switch c := t.column(name); {
		case c.generated != nil && throughGenerated:
			resolved.extend(*c.generated)
		case c.folded:
			resolved.extend(Key{Columns: []string{name}, Folded: []string{name}})
		default:
			resolved.extend(Key{Columns: []string{name}})
		}
	}
	return resolved
}

func (k *Key) extend(part Key) {
	k.Columns, k.Folded = appendNew(k.Columns, part.Columns...), appendNew(k.Folded, part.Folded...)
	k.Where = append(k.Where, part.Where...)
}

func (t *Table) addKey(key Key) { t.Keys = appendDistinct(t.Keys, key) }

func (t *Table) addColumn(name string, nullable bool, initial sqltext.Expr) {
	if t.Columns = appendNew(t.Columns, name); nullable {
		t.Nullable = appendNew(t.Nullable, name)
	}
	if initial.IsLiteral && initial.Literal != "null" {
		if t.Defaults == nil {
			t.Defaults = map[string]string{}
		}
		t.Defaults[name] = initial.Literal
	}
}

func appendDistinct[T Key | Check](known []T, item T) []T {
	if slices.ContainsFunc(known, func(other T) bool { return reflect.DeepEqual(other, item) }) {
		return known
	}
	return append(known, item)
}

func appendNew(names []string, more ...string) []string {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
