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
	// fallback says that the history is what a folder leaves for the engines that it does not name.
	fallback bool
	// branched says that it is one engine's way through migrations that are written for all.
	branched bool
	// numbered, managed, listed and inGo say whether any of its steps is so.
	numbered, managed, listed, inGo bool
	// linked says that it is Go code that the program imports.
	linked  bool
	tables  map[string]*draft
	byCanon map[string]*draft
	// unnamed stands for every table whose name is made at run time.
	unnamed draft
	// drops names the constraints that its migrations drop without having made them.
	drops []string
	// step is the file being applied.
	step *step
}

func newHistory(dir string, named Engine, steps []*step) *history {
	h := &history{dir: dir, named: named, tables: map[string]*draft{}, byCanon: map[string]*draft{}}
	for _, h.step = range steps {
		h.numbered, h.managed = h.numbered || h.step.version != nil, h.managed || h.step.managed
		h.listed, h.inGo = h.listed || h.step.Listed, h.inGo || isGo(h.step.Path)
		h.linked = h.linked || (isGo(h.step.Path) && !h.step.Unlinked)
		if h.step.Call != nil {
			h.call(h.step.Call, h.step.model)
		} else {
			h.run(withHoles(h.step.Text), 0)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(h.tables)) {
		if rival := h.byCanon[CanonTable(name)]; rival == nil || rival.dropped || rival.creator == nil {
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

// strayKeys lists the keys, other than primary ones, that are put on tables whose names are not known.
// One whose columns are not known either has none.
func (h *history) strayKeys() (keys []Key) {
	if h.unnamed.unread {
		keys = append(keys, Key{})
	}
	for _, c := range h.unnamed.constraints {
		if c.kind != check && !c.Primary {
			keys = append(keys, c.Key)
		}
	}
	return keys
}

func (h *history) definesAny() bool {
	return len(h.tables) > 0 || len(h.drops) > 0 || h.strayKeys() != nil
}

// commonPrefix returns the longest run of words that more than half of the tables start with.
func (h *history) commonPrefix() string {
	counts, longest := map[string]int{}, ""
	for name := range h.tables {
		for i, c := range name {
			if c == '_' {
				counts[name[:i+1]]++
			}
		}
	}
	for prefix, count := range counts {
		if 2*count > len(h.tables) && len(prefix) > len(longest) {
			longest = prefix
		}
	}
	return longest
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
			continue
		}
		if i := slices.IndexFunc(statement, func(n syntax.Node) bool { return n.Kind == syntax.String }); i >= 0 && depth < maxBlocks {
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
			h.dropTable(knownPart(name[0].Text))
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
func (h *history) table(node syntax.Node) *draft {
	name := knownPart(node.Text)
	if name == "" {
		return &h.unnamed
	}
	if h.tables[name] == nil {
		h.tables[name] = &draft{name: name}
	}
	h.tables[name].step = h.step
	return h.tables[name]
}

func (h *history) createTable(list syntax.List) {
	ifMissing := list.Take("if not exists")
	name := list.Next()
	t := h.table(name)
	switch {
	case t.dropped:
		*t = draft{name: t.name, step: h.step}
	case t.creator == nil, t == &h.unnamed:
	case ifMissing && t.creator.version != nil && t.creator != h.step:
		return
	default:
		t.restart(h.step.version == nil && h.step.precedence() == t.creator.precedence())
	}
	t.creator, t.spelled = h.step, name
	t.spelling.note(list)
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
	if name := knownPart(to.Text); name != "" && t != &h.unnamed {
		delete(h.tables, t.name)
		t.name, t.spelled, h.tables[name] = name, to, t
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
			h.dropConstraint(h.table(table.At(0)), name[0].Text)
		} else {
			h.dropConstraint(h.owner(name[0].Text), name[0].Text)
		}
	}
}

// owner returns the table that has an index of this name, or a blank one.
func (h *history) owner(index string) *draft {
	for _, name := range slices.Sorted(maps.Keys(h.tables)) {
		if slices.ContainsFunc(h.tables[name].constraints, func(c constraint) bool { return c.name == index }) {
			return h.tables[name]
		}
	}
	return &draft{}
}

func (h *history) dropConstraint(t *draft, name string) {
	if !t.dropConstraint(name) && h.step.version != nil {
		h.drops = appendNew(h.drops, name)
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
		t.renameColumn(action.At(0).Text, action.At(1))
		t.defineColumn(action.From(1))
	case action.Take("drop primary key"):
		t.dropConstraint("primary")
	case action.Starts("drop foreign key"):
	case action.Take("drop constraint", "drop index", "drop check"), len(action) > 2 && !action.Has("cascade") && action.Take("drop key"):
		action.Skip("if exists")
		h.dropConstraint(t, action.At(0).Text)
	case action.Take("drop column", "drop"):
		action.Skip("if exists")
		t.dropColumn(action.At(0).Text, h.engines() == MySQL)
	case len(action) == 5 && action.Take("rename constraint", "rename index", "rename key"):
		t.renameConstraint(action[0].Text, action[2].Text)
	case action.Take("rename to", "rename as"), len(action) == 2 && action.Take("rename"):
		h.renameTable(t, action.At(0))
	case action.Take("rename column", "rename"):
		t.renameColumn(action.At(0).Text, action.At(2))
	}
}
