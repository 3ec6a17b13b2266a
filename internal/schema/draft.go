package schema

import (
	"maps"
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
	columns          []string
	// generated gives what each generated column derives from.
	generated   map[string]Key
	constraints []constraint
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

func (t *draft) addColumn(name string) { t.columns = appendNew(t.columns, name) }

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
	t.columns = slices.DeleteFunc(t.columns, isDropped)
	delete(t.generated, name)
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
	t.columns = renamed(t.columns, from, to)
	for i, c := range t.constraints {
		t.constraints[i].Key = c.renamed(from, to)
	}
	generated := map[string]Key{}
	for column, source := range t.generated {
		if column == from {
			column = to
		}
		generated[column] = source.renamed(from, to)
	}
	t.generated = generated
}

func (k Key) renamed(from, to string) Key {
	k.Columns, k.Where = renamed(k.Columns, from, to), slices.Clone(k.Where)
	for i := range k.Where {
		p := &k.Where[i]
		if p.Value.Columns = renamed(p.Value.Columns, from, to); p.Column == from {
			p.Column = to
		}
	}
	return k
}

func renamed(names []string, from, to string) []string {
	names = slices.Clone(names)
	if i := slices.Index(names, from); i >= 0 {
		names[i] = to
	}
	return names
}

func (t *draft) copyFrom(model *draft, withConstraints bool) {
	t.columns, t.generated = slices.Clone(model.columns), maps.Clone(model.generated)
	if withConstraints {
		t.constraints = slices.Clone(model.constraints)
	}
}

// addTo merges the draft into a table. A key on a generated column also counts on what that derives from.
func (t *draft) addTo(table *Table) {
	table.Columns = appendNew(table.Columns, t.columns...)
	for _, c := range t.constraints {
		switch c.kind {
		case uniqueKey:
			table.addKey(t.resolved(c.Key))
			table.addKey(c.Key)
		case check:
			if !slices.ContainsFunc(table.Checks, func(known Check) bool { return slices.Equal(known.Columns, c.Columns) }) {
				table.Checks = append(table.Checks, Check{Columns: c.Columns})
			}
		case exclusion:
			table.Exclusion = true
		}
	}
}

func (t *draft) resolved(key Key) Key {
	resolved := Key{Primary: key.Primary, Where: slices.Clone(key.Where)}
	for _, column := range key.Columns {
		source, ok := t.generated[column]
		if !ok {
			source.Columns = []string{column}
		}
		resolved.extend(source)
	}
	return resolved
}

func (k *Key) extend(part Key) {
	k.Columns, k.Where = appendNew(k.Columns, part.Columns...), append(k.Where, part.Where...)
}

func (t *Table) addKey(key Key) {
	if !slices.ContainsFunc(t.Keys, func(known Key) bool { return reflect.DeepEqual(known, key) }) {
		t.Keys = append(t.Keys, key)
	}
}

func appendNew(names []string, more ...string) []string {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
