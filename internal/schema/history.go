package schema

import (
	"maps"
	"slices"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// maxBlocks bounds the nesting of DO blocks and EXECUTE strings.
const maxBlocks = 4

// A history is the tables that one folder's migrations leave.
type history struct {
	dir string
	// named is the engine that the path names.
	named    Engine
	spelling spelling
	tables   map[string]*draft
	byCanon  map[string]*draft
	// unnamed stands for every table whose name is made at run time.
	unnamed draft
	// step is the file being applied.
	step step
}

func newHistory(dir string, named Engine, steps []step) *history {
	h := &history{dir: dir, named: named, tables: map[string]*draft{}, byCanon: map[string]*draft{}}
	for _, h.step = range steps {
		h.run(h.step.upText(), 0)
	}
	for _, name := range slices.Sorted(maps.Keys(h.tables)) {
		if rival := h.byCanon[CanonTable(name)]; rival == nil || rival.dropped || !rival.created {
			h.byCanon[CanonTable(name)] = h.tables[name]
		}
	}
	return h
}

func (h *history) engines() Engine {
	if h.named != 0 {
		return h.named
	}
	return h.spelling.engines()
}

// hidesKeys reports whether a table whose name is not known has a key other than its primary one.
func (h *history) hidesKeys() bool {
	return h.unnamed.unread || slices.ContainsFunc(h.unnamed.constraints, func(c constraint) bool { return !c.Primary })
}

func (h *history) find(name string) *draft {
	if t := h.tables[name]; t != nil && !t.dropped {
		return t
	}
	return h.byCanon[CanonTable(name)]
}

func (h *history) run(text string, depth int) {
	for statement, err := range syntax.Statements(text) {
		if err != nil {
			continue // Too deep to be DDL.
		}
		// Inside a block, a statement follows BEGIN or THEN. Both arms of an IF are taken.
		for len(statement) > 0 && !statement[0].Is("create", "alter", "drop", "rename", "do", "execute", "insert") {
			end := slices.IndexFunc(statement, func(n syntax.Node) bool { return n.Is("begin", "then", "else", "loop") })
			if end < 0 {
				end = len(statement)
			}
			statement = statement.From(end + 1)
		}
		if !statement.Take("do", "execute") {
			h.apply(statement)
		} else if i := slices.IndexFunc(statement, func(n syntax.Node) bool { return n.Kind == syntax.String }); i >= 0 && depth < maxBlocks {
			h.run(statement[i].Text, depth+1)
		}
	}
}

func (h *history) apply(list syntax.List) {
	if list.At(0).Is("create", "alter") {
		h.spelling.note(list)
	}
	switch {
	case list.Take("create"):
		list.Skip("or replace", "temp", "temporary", "unlogged")
		if list.Take("table") {
			h.createTable(list)
		} else if list.Take("unique index") {
			h.createUniqueIndex(list)
		}
	case list.Take("alter table", "alter ignore table"):
		list.Skip("if exists", "only")
		t := h.table(list.Next())
		for _, action := range list.Split(",") {
			h.alter(t, action)
		}
	case list.Take("alter index"):
		list.Skip("if exists")
		for _, t := range h.tables {
			t.renameConstraint(list.At(0).Text, list.After("rename to").At(0).Text)
		}
	case list.Take("drop table"):
		list.Skip("if exists")
		for _, name := range list.Split(",") {
			h.dropTable(name[0].Text)
		}
	case list.Take("drop index"):
		h.dropIndex(list)
	case list.Take("rename table"):
		for _, pair := range list.Split(",") {
			h.renameTable(h.table(pair[0]), pair.After("to").At(0))
		}
	}
}

// table returns the table of this name. One that another folder creates starts empty.
func (h *history) table(name syntax.Node) *draft {
	if !name.IsName() && name.Kind != syntax.String {
		return &h.unnamed
	}
	if h.tables[name.Text] == nil {
		h.tables[name.Text] = &draft{name: name.Text}
	}
	return h.tables[name.Text]
}

func (h *history) createTable(list syntax.List) {
	ifMissing := list.Take("if not exists")
	t := h.table(list.Next())
	switch {
	case t.dropped:
		*t = draft{name: t.name}
	case ifMissing && t.created && t.source != h.step.Path:
		return
	}
	t.created, t.source = true, h.step.Path
	items := list.At(0).Kids.Split(",")
	if list.Starts("like") {
		items = []syntax.List{slices.Concat(list, syntax.List{{Kind: syntax.Word, Text: "all"}})}
	}
	for _, item := range items {
		if !item.Take("like") {
			t.define(item)
		} else if model := h.tables[item.At(0).Text]; model != nil && model != t {
			t.copyFrom(model, item.Has("all", "indexes"))
		}
	}
}

// dropTable removes a table. Outside a numbered migration the DROP may belong to a reset script,
// so there the table stays known until another takes its name.
func (h *history) dropTable(name string) {
	if t := h.tables[name]; t != nil && h.step.version == nil {
		t.dropped = true
	} else {
		delete(h.tables, name)
	}
}

func (h *history) renameTable(t *draft, to syntax.Node) {
	if to.IsName() && t != &h.unnamed {
		delete(h.tables, t.name)
		t.name, h.tables[to.Text] = to.Text, t
	}
}

func (h *history) createUniqueIndex(list syntax.List) {
	list.Skip("concurrently", "if not exists")
	name, list, _ := list.Cut("on")
	list.Skip("only")
	t := h.table(list.Next())
	if list.Take("using") {
		list.Next()
	}
	t.addKey(name.At(0).Text, "idx", list.At(0).Kids, list.After("where"))
}

func (h *history) dropIndex(list syntax.List) {
	list.Skip("concurrently", "if exists")
	names, table, onTable := list.Cut("on")
	for _, name := range names.Split(",") {
		if onTable {
			h.table(table.At(0)).dropConstraint(name[0].Text)
			continue
		}
		for _, t := range h.tables {
			t.removeWhere(func(c constraint) bool { return c.name == name[0].Text })
		}
	}
}

func (h *history) alter(t *draft, action syntax.List) {
	switch {
	case action.Take("add column", "add"):
		action.Skip("if not exists")
		items := []syntax.List{action}
		if action.At(0).Kind == syntax.Group {
			items = action[0].Kids.Split(",")
		}
		for _, item := range items {
			t.define(item)
		}
	case action.Take("alter column", "alter"):
		t.alterColumn(action)
	case action.Take("modify column", "modify"):
		t.defineColumn(action)
	case action.Take("change column", "change"):
		t.renameColumn(action.At(0).Text, action.At(1).Text)
		t.defineColumn(action.From(1))
	case action.Take("drop primary key"):
		t.dropConstraint("primary")
	case action.Starts("drop foreign key"):
	case action.Take("drop constraint", "drop index", "drop check") || len(action) > 2 && !action.Has("cascade") && action.Take("drop key"):
		action.Skip("if exists")
		t.dropConstraint(action.At(0).Text)
	case action.Take("drop column", "drop"):
		action.Skip("if exists")
		t.dropColumn(action.At(0).Text, h.engines() == MySQL)
	case len(action) == 5 && action.Take("rename constraint", "rename index", "rename key"):
		t.renameConstraint(action[0].Text, action[2].Text)
	case action.Take("rename to", "rename as") || len(action) == 2 && action.Take("rename"):
		h.renameTable(t, action.At(0))
	case action.Take("rename column", "rename"):
		t.renameColumn(action.At(0).Text, action.At(2).Text)
	}
}
