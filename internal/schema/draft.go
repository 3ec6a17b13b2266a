package schema

import (
	"reflect"
	"slices"

	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// A draft is a table while migrations are applied to it.
type draft struct {
	name string
	// creator is the step that created the table; nil if the history only amends it. step is the one being applied.
	creator, step *step
	// spelling is that of the CREATE TABLE.
	spelling spelling
	// spelled is its name in the CREATE TABLE.
	spelled syntax.Node
	// synced says that an ORM has made the table from a model, unless it was there already.
	dropped, synced bool
	// rivals holds other definitions of the table in the same folder, where nothing tells which one is run.
	rivals []*draft
	// unread says that a statement may have given the table a key that could not be read.
	unread      bool
	columns     []column
	constraints []constraint
}

type column struct {
	// spelled is the name where it is quoted, which keeps its letter case.
	name, spelled   string
	notNull, folded bool
	// initial is the column's default, and computed says that it is one that is no literal.
	initial  sqltext.Expr
	computed bool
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
	// name is the given name, or PostgreSQL's default. alias is what another engine calls it by default.
	name, alias string
	// source is the step that added it.
	source *step
	Key
}

func (c constraint) isNamed(name string) bool {
	return name != "" && (c.name == name || c.alias == name)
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
func (t *draft) dropConstraint(name string) (found bool) {
	i := slices.IndexFunc(t.constraints, func(c constraint) bool { return c.name == name })
	if i < 0 {
		i = slices.IndexFunc(t.constraints, func(c constraint) bool { return c.isNamed(name) })
	}
	if i >= 0 {
		t.constraints = slices.Delete(t.constraints, i, i+1)
	}
	for _, rival := range t.rivals {
		rival.dropConstraint(name)
	}
	return i >= 0
}

func (t *draft) renameConstraint(from, to string) {
	for i, c := range t.constraints {
		if to != "" && c.isNamed(from) {
			t.constraints[i].name, t.constraints[i].alias = to, ""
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

func quotedSpelling(name syntax.Node) string {
	if name.Quote == 0 {
		return ""
	}
	return name.Spelled
}

func (t *draft) renameColumn(from string, name syntax.Node) {
	to := name.Text
	if to == "" {
		return
	}
	column := t.column(from)
	column.name, column.spelled = to, quotedSpelling(name)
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

// maxRivals bounds the cost of a file that creates one table over and over.
const maxRivals = 16

// restart prepares for another CREATE TABLE. What other steps have added to the table stays.
func (t *draft) restart(keepRival bool) {
	old := *t
	*t = draft{name: old.name, step: old.step, constraints: old.amendments()}
	if keepRival && len(old.rivals) < maxRivals {
		t.rivals, old.rivals = append(old.rivals, &old), nil
	}
}

// amendments returns the constraints that did not come with the table's definition.
func (t *draft) amendments() []constraint {
	return slices.DeleteFunc(slices.Clone(t.constraints), func(c constraint) bool { return c.source == t.creator })
}

// definitions returns the draft and its rivals, each with all the amendments.
func (t *draft) definitions() []*draft {
	all := []*draft{t}
	for _, rival := range t.rivals {
		amended := *rival
		amended.constraints = slices.Concat(rival.constraints, t.amendments())
		all = append(all, &amended)
	}
	return all
}

func (t *draft) copyFrom(model *draft, withConstraints bool) {
	t.columns = slices.Clone(model.columns)
	if withConstraints {
		t.constraints = slices.Clone(model.constraints)
	}
}

// addTo merges the draft into a table, less the dropped constraints.
// A key on a generated column also counts on what that derives from.
func (t *draft) addTo(table *Table, drops []string) {
	for _, c := range t.constraints {
		if slices.ContainsFunc(drops, c.isNamed) {
			continue
		}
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
	if t.spelled.Quote != 0 || table.Engines == MySQL { // MySQL's tables are files.
		table.spell(t.spelled.Spelled)
	}
	for _, c := range t.columns {
		table.spell(c.spelled)
		table.addColumn(c.name, !c.notNull && !slices.Contains(table.PrimaryKey(), c.name), c.initial)
		if c.computed || c.generated != nil {
			table.Computed = appendNew(table.Computed, c.name)
		}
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
