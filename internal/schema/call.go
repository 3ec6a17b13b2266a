package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// Call is something that Go code tells an ORM about the schema. It cannot be restated as SQL
// where it is found, because a model's table and keys depend on the rest of the program.
type Call struct {
	Action Action
	// Model has no Symbol if the call names none. Its Fields are nil if another package declares it.
	Model Struct
	// Table is the table, where the call names it rather than leave it to the model.
	Table string
	Names []string
	// Naming is what a SetNaming sets.
	Naming Naming
}

// Action is what a Call does.
type Action uint8

// The actions. The first ones are steps of a migration; the rest hold for the whole program.
const (
	RunSQL       Action = iota // runs the File's Text, with TableMark for the table
	Sync                       // creates the model's table and keys, where they are missing
	CreateKey                  // creates the model's key of the name, or on the field, Names[0]
	DropKey                    // drops it
	DropColumn                 // drops the column or field Names[0]
	RenameColumn               // renames Names[0] to Names[1]

	SyncAny    // syncs models that are not in sight
	NameTable  // the model's TableName method returns Table
	NameByRule // it returns what the naming strategy makes of the name Table
	DeclareKey // a method of the model declares a unique key on the fields or columns Names
	SetNaming
	OpenDriver // opens a database with the driver Names[0]
)

// TableMark stands for a Call's table in SQL.
const TableMark = "__table__"

func (c *Call) isStep() bool { return c.Action < SyncAny }

// call applies a step that is a Call.
func (h *history) call(c *Call, model *Model) {
	name := cmp.Or(c.Table, model.Name)
	if c.Action == RunSQL {
		h.run(strings.ReplaceAll(h.step.Text, TableMark, cmp.Or(name, syntax.HoleText)), 0)
		return
	}
	t := h.table(syntax.Node{Text: strings.ToLower(name[strings.LastIndex(name, ".")+1:])})
	switch c.Action {
	case Sync:
		t.sync(model, c.Model.ORM)
	case CreateKey:
		if key := model.lookUpIndex(c.Names[0]); key != nil {
			t.addIndex(key)
		}
	case DropKey:
		if key := model.lookUpIndex(c.Names[0]); key != nil {
			h.dropConstraint(t, key.name)
		} else {
			h.dropConstraint(t, strings.ToLower(c.Names[0]))
		}
	case DropColumn:
		t.dropColumn(model.column(c.Names[0]), h.engines() == MySQL)
	case RenameColumn:
		t.renameColumn(model.column(c.Names[0]), syntax.Node{Text: model.column(c.Names[1])})
	}
}

func (m *Model) lookUpIndex(nameOrField string) *index {
	for _, key := range m.indexes {
		if strings.EqualFold(key.name, nameOrField) || slices.Contains(key.Columns, m.column(nameOrField)) {
			return key
		}
	}
	return nil
}

// sync adds what a model has and the table lacks. xorm also drops a key of its own that the model no longer has.
func (t *draft) sync(model *Model, orm ORM) {
	if t.dropped {
		*t = draft{name: t.name, step: t.step}
	}
	t.synced = true
	if orm == Xorm {
		t.removeWhere(func(c constraint) bool {
			// A migration's struct often has only the fields that it changes.
			return strings.HasPrefix(c.name, "uqe_") && isSubset(c.Columns, model.Columns)
		})
	}
	for _, name := range model.Columns {
		c := column{name: name, spelled: model.Spelling[name], notNull: !slices.Contains(model.Nullable, name)}
		if c.initial.Literal, c.initial.IsLiteral = model.Defaults[name]; t.column(name).name == "" {
			t.setColumn(c)
		}
	}
	if primary := model.PrimaryKey(); primary != nil && !t.hasConstraint("primary") {
		t.add(constraint{alias: "primary", Key: Key{Columns: primary, Primary: true}}, nil, primarySuffix)
	}
	for _, key := range model.indexes {
		t.addIndex(key)
	}
	for _, c := range model.Checks {
		t.add(constraint{kind: check, Key: Key{Columns: c.Columns, Where: c.Where}}, c.Columns, "check")
	}
}

func (t *draft) addIndex(key *index) {
	t.add(constraint{name: key.name, alias: defaultName(t.name, strings.Join(key.Columns, "_"), "key"), Key: key.Key}, key.Columns, "key")
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
}
