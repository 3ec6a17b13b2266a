package schema

// A Database joins all that one program shows of its tables: migrations, struct tags, naming strategies and drivers.
//
// A tag is only a wish. It becomes a key when the ORM migrates the model, so where migrations create a table,
// a key that only a tag has counts only if the program may migrate that model too.

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/racevet/racevet/internal/sqltext"
)

// Program is what is found in a program and around it.
type Program struct {
	Files []File
	// Tags gives the tags of each struct type's fields, by the type's symbol.
	Tags iter.Seq2[string, string]
	// Fields returns the fields of a struct type, or nil.
	Fields func(symbol string) []Field
	// ORMs lists the libraries that it imports.
	ORMs []ORM
	// Configured is the engine that the user has named. Linked holds those whose drivers it imports.
	Configured, Linked Engine
}

// Database is safe for concurrent use.
type Database struct {
	program Program
	set     *Set
	// facts holds the Calls that apply to the whole program, by their model's symbol.
	facts   map[string][]*Call
	namings map[ORM]Naming
	// synced holds the models that are migrated outside any numbered migration, and snapshots those that
	// a migration declares for itself. syncsAny says that further models may be migrated.
	synced, snapshots map[string]bool
	syncsAny          bool
	// tagged holds the structs whose tags define a table, by the table's canonical name.
	tagged func() map[string][]Struct
}

// NewDatabase reads the program's files on first use.
func NewDatabase(p Program) *Database {
	d := &Database{program: p, facts: map[string][]*Call{}, namings: map[ORM]Naming{}}
	d.synced, d.snapshots = map[string]bool{}, map[string]bool{}
	files := withoutReread(p.Files)
	for _, f := range files {
		if f.Call != nil {
			d.note(f.Call, newStep(f).version != nil)
		}
	}
	d.set = newSet(files, d.modelOf)
	// A program may link SQLite for a cache or its tests, and reach its main database through a driver that is not known.
	if d.program.Linked == SQLite && d.set.Engines(".")&SQLite == 0 {
		d.program.Linked |= d.set.Engines(".")
	}
	d.set, d.tagged = d.set.On(cmp.Or(p.Configured, d.program.Linked)), sync.OnceValue(d.readTags)
	return d
}

func (d *Database) note(c *Call, inMigration bool) {
	switch c.Action {
	case Sync:
		if !inMigration {
			d.synced[c.Model.Symbol] = true
		} else if c.Model.Fields != nil {
			d.snapshots[c.Model.Symbol] = true
		}
	case SyncAny:
		d.syncsAny = true
	case NameTable, NameByRule, DeclareKey:
		d.facts[c.Model.Symbol] = append(d.facts[c.Model.Symbol], c)
	case SetNaming:
		d.namings[c.Model.ORM] = d.namings[c.Model.ORM].with(c.Naming)
	case OpenDriver:
		d.program.Linked |= driverEngines(c.Names[0])
	}
}

// with adds a further setting. Where two differ, as for a program and its test helper, what they differ in is not known.
func (n Naming) with(other Naming) Naming {
	affix := func(a, b string) string {
		if a != "" && b != "" && a != b {
			return sqltext.Hole
		}
		return cmp.Or(a, b)
	}
	rule := func(a, b Rule) Rule {
		return Rule{cmp.Or(b.Mapper, a.Mapper), affix(a.Prefix, b.Prefix), affix(a.Suffix, b.Suffix)}
	}
	n.Tables, n.Columns, n.Singular = rule(n.Tables, other.Tables), rule(n.Columns, other.Columns), n.Singular || other.Singular
	if other.Replace != nil {
		n.Replace = other.Replace
	}
	return n
}

// Model returns the table of a struct. A prefix that is set at run time is taken from the migrations, or else left out.
func (d *Database) Model(s Struct) *Model {
	model := d.modelOf(s)
	if strings.Contains(model.Name, sqltext.Hole) {
		model.Name = d.set.FullName(model.Name)
	}
	return model
}

func (d *Database) modelOf(s Struct) *Model {
	if s.Symbol == "" {
		return &Model{}
	}
	if s.Fields == nil {
		s.Fields = d.program.Fields(s.Symbol)
	}
	model := d.namings[s.ORM].Model(s, d.ownName(s, s.Symbol, s.Fields))
	for _, fact := range d.facts[s.Symbol] {
		if fact.Action == DeclareKey {
			key := &index{unique: true}
			for _, name := range fact.Names {
				key.Columns = append(key.Columns, model.column(name))
			}
			model.indexes = append(model.indexes, key)
			model.addKey(key.Key)
		}
	}
	return model
}

// ownName returns what the TableName method of a type, or of one that it embeds, returns; empty if it has none.
func (d *Database) ownName(s Struct, symbol string, fields []Field) string {
	for _, fact := range d.facts[symbol] {
		switch {
		case fact.Action == NameByRule:
			return d.namings[s.ORM].Table(s.ORM, fact.Table)
		case fact.Action == NameTable && knownPart(fact.Table) == "":
			return sqltext.Hole + Naming{}.Table(s.ORM, s.typeName()) // Such a name is made from the type's, as a rule.
		case fact.Action == NameTable:
			return fact.Table
		}
	}
	for _, f := range fields {
		if f.Anonymous {
			if name := d.ownName(s, strings.TrimPrefix(f.Type, "*"), f.Embedded); name != "" {
				return name
			}
		}
	}
	return ""
}

var tagKeys = map[string]ORM{"gorm": Gorm, "xorm": Xorm, "bun": Bun, "pg": GoPG, "orm": Beego}

func (d *Database) readTags() map[string][]Struct {
	type use struct {
		symbol string
		orm    ORM
	}
	tagged, seen := map[string][]Struct{}, map[use]bool{}
	onlyV1 := slices.Contains(d.program.ORMs, GormV1) && !slices.Contains(d.program.ORMs, Gorm)
	for symbol, tag := range d.program.Tags {
		for part := range strings.FieldsSeq(tag) {
			key, _, _ := strings.Cut(part, `:"`)
			orm, ok := tagKeys[key]
			if orm == Gorm && onlyV1 {
				orm = GormV1
			}
			if ok && key != part && !seen[use{symbol, orm}] && (!d.snapshots[symbol] || d.synced[symbol]) {
				seen[use{symbol, orm}] = true
				s := Struct{ORM: orm, Symbol: symbol}
				name := CanonTable(d.Model(s).Name)
				tagged[name] = append(tagged[name], s)
			}
		}
	}
	return tagged
}

// Description is all that is known of a table.
type Description struct {
	// Table is nil if neither DDL nor a model is in sight.
	Table     *Table
	Knowledge Knowledge
	// Engines holds the engines that it may be on; 0 if that does not show.
	Engines Engine
}

// Describe returns a table as the code in a folder sees it. own is the model through which it does, or nil.
func (d *Database) Describe(name, fromDir string, own *Model) Description {
	defined := d.set.Table(name, fromDir)
	described := Description{Knowledge: d.set.Knowledge(name, fromDir, nil), Engines: d.engines(defined, fromDir)}
	var models []*Model
	if own != nil {
		models = append(models, own)
	}
	for _, s := range d.tagged()[CanonTable(name)] {
		models = append(models, d.Model(s))
	}
	if defined == nil && models == nil {
		return described
	}
	table := &Table{Name: strings.ToLower(name)}
	if defined != nil {
		table.Name, table.Engines, table.Exclusion = defined.Name, defined.Engines, defined.Exclusion
		table.Keys, table.Checks = slices.Clone(defined.Keys), slices.Clone(defined.Checks)
		table.addColumnsOf(defined)
	}
	for _, model := range models {
		table.addModel(model, defined, described.Knowledge != Known || d.syncsAny || d.synced[model.symbol])
	}
	if models != nil {
		described.Knowledge = d.set.Knowledge(name, fromDir, table)
	}
	if own != nil {
		table.Version, table.Live = own.Version, own.Live
		table.addLiveKeys()
	}
	described.Table = table
	return described
}

// addModel adds a model's columns and constraints. Unless it is migrated, those on columns that the DDL has are left to the DDL.
func (t *Table) addModel(model *Model, defined *Table, migrated bool) {
	counts := func(columns []string) bool {
		return migrated || slices.ContainsFunc(columns, func(name string) bool { return !defined.hasColumn(name) })
	}
	for _, key := range model.Keys {
		if counts(key.Columns) || (key.Primary && t.PrimaryKey() == nil) {
			t.addKey(key)
		}
	}
	for _, check := range model.Checks {
		if counts(check.Columns) {
			t.Checks = appendDistinct(t.Checks, check)
		}
	}
	added := model.Table
	added.Columns = slices.DeleteFunc(slices.Clone(added.Columns), t.hasColumn)
	t.addColumnsOf(&added)
	t.spell(model.Name)
}

func (t *Table) hasColumn(name string) bool {
	return slices.ContainsFunc(t.Columns, func(column string) bool { return Canon(column) == Canon(name) })
}

// addLiveKeys restates a key on (email, deleted) as one on email among live rows, where those all have the same value there.
func (t *Table) addLiveKeys() {
	for _, live := range t.Live {
		for _, key := range t.Keys {
			if i := slices.Index(key.Columns, live.Column); i >= 0 && live.Op == "=" && len(key.Columns) > 1 {
				key.Columns, key.Primary = slices.Delete(slices.Clone(key.Columns), i, i+1), false
				key.Where = append(slices.Clip(key.Where), live)
				t.addKey(key)
			}
		}
	}
}

func (d *Database) engines(table *Table, fromDir string) Engine {
	var written Engine
	if table != nil {
		written = table.Engines
	}
	linked := d.program.Linked
	return cmp.Or(d.program.Configured, written&linked, linked, written, d.set.Engines(fromDir))
}
