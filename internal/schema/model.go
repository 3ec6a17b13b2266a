package schema

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/racevet/racevet/internal/sqltext"
)

// ORM is a library whose struct tags describe a table.
type ORM uint8

// The libraries. Gorm covers gorm.io/gorm and github.com/jinzhu/gorm.
const (
	Gorm ORM = iota
	Bun
	Xorm
	Sqlx
	Bson
	Dbx
	Pop
	Beego
	GoPG
)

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

// Model is the table that a struct maps to.
type Model struct {
	Table
	Fields []ModelField
}

// ModelField is a field that maps to a column. A flattened field has its own name, not a path.
type ModelField struct {
	Name, Column string
	// ReadOnly says that an update of the whole record leaves the column alone.
	ReadOnly bool
	// AutoTime says that the library fills in the time of creation, update or deletion.
	AutoTime bool
}

// A mapping is what the tag of one field says.
type mapping struct {
	ModelField
	ignored bool
	// flatten says that the field's own fields are columns, each named with the prefix.
	flatten bool
	prefix  string
	// table is the name that the field gives to the whole table.
	table            string
	primary, version bool
	uniques          []membership
	check            string
}

// A membership puts a column in a unique key: the named one, or one of its own.
type membership struct {
	name, where string
	// plain says that this member does not itself make the key unique.
	plain bool
}

var tagReaders = map[ORM]func(Field) mapping{
	Gorm: gormField, Bun: bunField, Xorm: xormField, Sqlx: sqlxField, Bson: bsonField, Dbx: dbxField,
	Pop: popField, Beego: beegoField, GoPG: goPGField,
}

// FromStruct reads a struct's tags. A TableName method, which overrides Model.Name, is for the caller to find.
func FromStruct(orm ORM, typeName string, fields []Field) *Model {
	typeName, _, _ = strings.Cut(typeName, "[")
	b := modelBuilder{read: tagReaders[orm], named: map[string]*index{}}
	if b.Name = snake(typeName[strings.LastIndex(typeName, ".")+1:]); orm != Xorm && orm != Dbx && orm != Beego {
		b.Name = inflection.Plural(b.Name)
	}
	b.addFields(fields, "", true)
	if b.primary == nil {
		b.primary = b.conventionalKey(orm)
	}
	if b.primary != nil {
		b.Keys = []Key{{Columns: b.primary, Primary: true}}
	}
	for _, index := range b.indexes {
		if index.unique {
			b.addKey(index.Key)
		}
	}
	return &b.Model
}

type modelBuilder struct {
	Model
	read    func(Field) mapping
	primary []string
	indexes []*index
	named   map[string]*index
}

type index struct {
	Key
	unique bool
}

func (b *modelBuilder) addFields(fields []Field, prefix string, outermost bool) {
	for _, f := range fields {
		switch m := b.read(f); {
		case m.table != "":
			b.Name = sqltext.ParseTable(m.table)
		case m.ignored:
		case m.flatten:
			b.addFields(f.Embedded, prefix+m.prefix, false)
		case token.IsExported(f.Name):
			m.Name, m.Column = f.Name, strings.ToLower(prefix+cmp.Or(m.Column, snake(f.Name)))
			b.addColumn(m, outermost)
		}
	}
}

func (b *modelBuilder) addColumn(m mapping, outermost bool) {
	if i := slices.Index(b.Columns, m.Column); i < 0 {
		b.Columns, b.Fields = append(b.Columns, m.Column), append(b.Fields, m.ModelField)
	} else if outermost { // It shadows an embedded field.
		b.Fields[i] = m.ModelField
	}
	if m.primary {
		b.primary = appendNew(b.primary, m.Column)
	}
	if m.version {
		b.Version = m.Column
	}
	if m.check != "" {
		b.Checks = append(b.Checks, Check{Columns: sqltext.ParseValue("", m.check).Value.Columns, Where: sqltext.ParseWhere(m.check)})
	}
	for _, member := range m.uniques {
		key := b.named[member.name]
		if key == nil || member.name == "" {
			key = &index{}
			b.indexes, b.named[member.name] = append(b.indexes, key), key
		}
		key.unique = key.unique || !member.plain
		if key.Columns = appendNew(key.Columns, m.Column); key.Where == nil {
			key.Where = sqltext.ParseWhere(member.where)
		}
	}
}

func (b *modelBuilder) conventionalKey(orm ORM) []string {
	for _, f := range b.Fields {
		if f.Column == "_id" || orm != Bson && (f.Column == "id" || f.Name == "ID") {
			return []string{f.Column}
		}
	}
	return nil
}
