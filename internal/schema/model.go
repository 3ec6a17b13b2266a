package schema

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// ORM is a library whose struct tags describe a table.
type ORM uint8

// The libraries.
const (
	Gorm ORM = iota // gorm.io/gorm
	Bun
	Xorm
	Sqlx
	Bson
	Dbx
	Pop
	Beego
	GoPG
	GormV1 // github.com/jinzhu/gorm
)

// A dialect is how one library reads a struct.
type dialect struct {
	read  func(Field) mapping
	spell func(goName string) string
	// singular says that it leaves a type's name in the singular.
	singular bool
	// keyName returns the name that a key has in the database; empty if that is left to the database.
	keyName func(table string, member membership, f ModelField) string
}

var dialects = map[ORM]dialect{
	Gorm:   {read: gormField, spell: gormSnake, keyName: gormKeyName},
	GormV1: {read: gormV1Field, spell: gormSnake, keyName: gormV1KeyName},
	Xorm:   {read: xormField, spell: letterSnake, singular: true, keyName: xormKeyName},
	Bun:    {read: bunField, spell: bunSnake},
	GoPG:   {read: goPGField, spell: bunSnake},
	Beego:  {read: beegoField, spell: letterSnake, singular: true},
	Dbx:    {read: dbxField, spell: dbxSnake, singular: true},
	Sqlx:   {read: sqlxField, spell: snake},
	Pop:    {read: popField, spell: snake},
	Bson:   {read: bsonField, spell: snake},
}

// Struct is a struct type that an ORM is given.
type Struct struct {
	ORM ORM
	// Symbol is the package's path, a dot and the type's name.
	Symbol string
	Fields []Field
}

func (s Struct) typeName() string {
	name, _, _ := strings.Cut(s.Symbol, "[")
	return name[strings.LastIndex(name, ".")+1:]
}

// Field is a field of a struct.
type Field struct {
	Name, Tag string
	// Type is the field's type as types.TypeString(t, nil) prints it.
	Type      string
	Anonymous bool
	// Embedded holds the fields of a struct type (or pointer to one). The tags decide whether it is flattened.
	Embedded []Field
}

func (f Field) tag(key string) string { return reflect.StructTag(f.Tag).Get(key) }

// embeds reports whether the field is an embedded struct whose fields are columns.
func (f Field) embeds() bool {
	return f.Anonymous && len(f.Embedded) > 0 && strings.TrimPrefix(f.Type, "*") != "time.Time"
}

// holdsNull reports whether the field's type has a value that is stored as NULL.
func (f Field) holdsNull() bool {
	return strings.HasPrefix(f.Type, "*") || strings.Contains(strings.ToLower(f.Type), "null") ||
		slices.ContainsFunc(f.Embedded, func(inner Field) bool { return inner.Name == "Valid" })
}

// Model is the table that a struct maps to. Its Name is spelled as the library sends it.
type Model struct {
	Table
	Fields []ModelField
	// indexes holds its unique keys with their names.
	indexes []*index
	symbol  string
}

// ModelField is a field that maps to a column. A flattened field has its own name, not a path.
type ModelField struct {
	Name, Column string
	// ReadOnly says that an update of the whole record leaves the column alone.
	ReadOnly bool
	// AutoTime says that the library fills in the time of creation, update or deletion.
	AutoTime bool
}

// column returns the column that a field's or a column's name stands for.
func (m *Model) column(name string) string {
	if i := slices.IndexFunc(m.Fields, func(f ModelField) bool { return f.Name == name }); i >= 0 {
		return m.Fields[i].Column
	}
	return strings.ToLower(name)
}

// A mapping is what the tag of one field says.
type mapping struct {
	ModelField
	ignored bool
	// flatten says that the field's own fields are columns, each named with the prefix.
	flatten bool
	prefix  string
	// table is the name that the field gives to the whole table.
	table                     string
	primary, version, notNull bool
	// zeroIsNull says that the library stores the zero value as NULL.
	zeroIsNull bool
	uniques    []membership
	// check and initial are SQL. live is the test that a row which is not soft-deleted passes, with ? for the column.
	check, initial, live string
}

// A membership puts a column in a unique key: the named one, or one of its own.
type membership struct {
	name, where string
	// expression is what the key holds in place of the column.
	expression string
	// group joins the members of a key that has no name.
	group string
	// inline says that the key is a constraint of the column, not an index.
	inline bool
	// plain says that this member does not itself make the key unique.
	plain bool
}

type index struct {
	Key
	name   string
	unique bool
}

// Model reads a struct's tags. The table is what its TableName method returns, or empty.
func (n Naming) Model(s Struct, table string) *Model {
	b := modelBuilder{orm: s.ORM, naming: n}
	b.Name, b.symbol = cmp.Or(table, n.Table(s.ORM, s.typeName())), s.Symbol
	b.addFields(s.Fields, "", 0)
	b.addKeys()
	return &b.Model
}

type modelBuilder struct {
	Model
	orm    ORM
	naming Naming
	// mapped holds the mapping of each column, and depths how deep its field is embedded.
	mapped []mapping
	depths []int
}

func (b *modelBuilder) addFields(fields []Field, prefix string, depth int) {
	for _, f := range fields {
		switch m := dialects[b.orm].read(f); {
		case m.table != "":
			b.Name = cmp.Or(sqltext.ParseTable(m.table), b.Name)
		case m.ignored:
		case m.flatten:
			b.addFields(f.Embedded, prefix+m.prefix, depth+1)
		case token.IsExported(f.Name):
			m.Name, m.Column = f.Name, prefix+cmp.Or(m.Column, b.naming.Column(b.orm, f.Name))
			m.notNull = m.notNull || m.primary || (!f.holdsNull() && !m.zeroIsNull)
			b.addField(m, depth)
		}
	}
}

// addField keeps the least deeply embedded of the fields that map to one column.
func (b *modelBuilder) addField(m mapping, depth int) {
	b.spell(m.Column)
	m.Column = strings.ToLower(m.Column)
	switch i := slices.IndexFunc(b.mapped, func(known mapping) bool { return known.Column == m.Column }); {
	case i < 0:
		b.mapped, b.depths = append(b.mapped, m), append(b.depths, depth)
	case depth < b.depths[i]:
		b.mapped[i], b.depths[i] = m, depth
	}
}

func (b *modelBuilder) addKeys() {
	var primary []string
	for _, m := range b.mapped {
		b.Fields = append(b.Fields, m.ModelField)
		b.addColumn(m.Column, !m.notNull, sqltext.ParseValue("", m.initial).Value)
		if m.primary {
			primary = append(primary, m.Column)
		}
		if m.version {
			b.Version = m.Column
		}
		if m.check != "" {
			b.Checks = append(b.Checks, Check{Columns: sqltext.ParseValue("", m.check).Value.Columns, Where: sqltext.ParseWhere(m.check)})
		}
		b.Live = append(b.Live, sqltext.ParseWhere(strings.ReplaceAll(m.live, "?", sqltext.Quote(m.Column)))...)
		for _, member := range m.uniques {
			b.join(member, m.ModelField)
		}
	}
	if primary == nil {
		primary = b.conventionalKey()
	}
	if primary != nil {
		b.Keys = []Key{{Columns: primary, Primary: true}}
	}
	b.indexes = slices.DeleteFunc(b.indexes, func(i *index) bool { return !i.unique })
	for _, index := range b.indexes {
		b.addKey(index.Key)
	}
}

// join adds a column to the key that a membership names.
func (b *modelBuilder) join(member membership, f ModelField) {
	name := member.name
	if keyName := dialects[b.orm].keyName; keyName != nil {
		name = keyName(knownPart(b.Name), member, f)
	}
	name = strings.ToLower(name)
	i := slices.IndexFunc(b.indexes, func(known *index) bool { return name != "" && known.name == name })
	if i < 0 {
		i, b.indexes = len(b.indexes), append(b.indexes, &index{name: name})
	}
	key := b.indexes[i]
	key.unique = key.unique || !member.plain
	if part, ok := readKeyText(member.expression); ok {
		key.extend(part)
	} else {
		key.Columns = appendNew(key.Columns, f.Column)
	}
	if key.Where == nil {
		key.Where = sqltext.ParseWhere(member.where)
	}
}

func (b *modelBuilder) conventionalKey() []string {
	for _, f := range b.Fields {
		if f.Column == "_id" || (b.orm != Bson && (f.Column == "id" || f.Name == "ID")) {
			return []string{f.Column}
		}
	}
	return nil
}
