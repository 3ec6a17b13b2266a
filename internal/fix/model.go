package fix

// How gorm, bun and xorm map a struct to columns, as far as a fix relies on it.

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/racevet/racevet/internal/schema"
)

// A model is a struct type that a library stores as a row.
type model struct {
	orm    string
	typ    types.Type
	fields []*types.Var // with those of embedded structs in their place
	keys   []*types.Var // the primary key
	tags   map[*types.Var]string
}

var tagKeys = map[string]string{gormPath: "gorm", bunPath: "bun", xormPath: "xorm"}

var (
	keyTag = regexp.MustCompile(`(?i)(^|[;, ])(pk|primary_?key)([;,: ]|$)`)
	// nestingTag marks a field whose own fields become columns under other names, or under names that may clash.
	nestingTag = regexp.MustCompile(`(?i)embed|extends`)
	// specialTag marks a field that the library fills, converts, skips, or uses in one direction.
	specialTag = regexp.MustCompile(`(?i)^-|->|<-|auto|serializer|scanonly|skipupdate|soft_delete|rel:|m2m:|` +
		`(^|[ ,])(version|created|updated|deleted|json|jsonb|cascade)([ ,]|$)`)
	// columnTags find a column's name in each library's tag.
	columnTags = map[string]*regexp.Regexp{
		gormPath: regexp.MustCompile(`(?i)(?:^|;) *column:([^;]*)`),
		bunPath:  regexp.MustCompile(`(?:^|,)column:([^,]*)|^([^,:]+)(?:,[^:]*$|$|,)`),
		xormPath: regexp.MustCompile(`(?:^| )'([^']*)'`),
	}
	xormDefault = regexp.MustCompile(`(?i)default +'[^']*'`)
	isTimestamp = oneOf("CreatedAt UpdatedAt DeletedAt")
	converts    = oneOf("Value Scan GormValue ToDB FromDB AppendQuery MarshalJSON UnmarshalJSON")
)

// modelOf returns nil unless t points to one of the program's structs, with a primary key.
func (p *program) modelOf(orm string, t types.Type) *model {
	if under[*types.Pointer](t) == nil || structOf(t) == nil || typeName(t) == nil || !p.has(typeName(t).Pkg()) {
		return nil
	}
	m := &model{orm: orm, typ: pointee(t), tags: map[*types.Var]string{}}
	m.addFields(structOf(t))
	for _, field := range m.fields {
		if nestingTag.MatchString(m.tags[field]) {
			return nil
		}
		if keyTag.MatchString(m.tags[field]) {
			m.keys = append(m.keys, field)
		}
	}
	if id := m.field("id"); m.keys == nil && id != nil {
		m.keys = []*types.Var{id}
	}
	if m.keys == nil {
		return nil
	}
	return m
}

func (m *model) addFields(record *types.Struct) {
	for i := range record.NumFields() {
		field, tag := record.Field(i).Origin(), reflect.StructTag(record.Tag(i)).Get(tagKeys[m.orm])
		if inner := under[*types.Struct](field.Type()); inner != nil && field.Embedded() && tag == "" && m.orm != xormPath {
			m.addFields(inner)
		} else if field.Exported() {
			m.fields, m.tags[field] = append(m.fields, field), tag
		}
	}
}

// taggedColumn returns the column that a field's tag names, or "".
func (m *model) taggedColumn(field *types.Var) string {
	name := ""
	for _, match := range columnTags[m.orm].FindAllStringSubmatch(xormDefault.ReplaceAllString(m.tags[field], ""), -1) {
		name = strings.Join(match[1:], "")
	}
	return name
}

// column returns a field's column, but for letter case and underscores.
func (m *model) column(field *types.Var) string {
	if name := m.taggedColumn(field); name != "" {
		return name
	}
	return field.Name()
}

// field returns the one field that a column's or field's name can mean, or nil.
func (m *model) field(name string) *types.Var {
	found := slices.DeleteFunc(slices.Clone(m.fields), func(field *types.Var) bool {
		return schema.Canon(m.column(field)) != schema.Canon(name) && schema.Canon(field.Name()) != schema.Canon(name)
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// isPlainColumn reports whether a field is loaded and stored as it is, and is no part of the primary key.
func (m *model) isPlainColumn(field *types.Var) bool {
	if slices.Contains(m.keys, field) || isTimestamp(field.Name()) || specialTag.MatchString(m.tags[field]) {
		return false
	}
	return isScalar(pointee(field.Type()))
}

func (m *model) isSerialized(field *types.Var) bool {
	return strings.HasPrefix(strings.ToLower(m.tags[field]), "serializer:")
}

var isScalarPackage = inTrees("time database/sql github.com/google/uuid github.com/shopspring/decimal")

// isScalar reports whether a type is one value, which no code of the program converts on its way to the database.
func isScalar(t types.Type) bool {
	if isScalarPackage(packageOf(typeName(t))) {
		return true
	}
	return under[*types.Basic](t) != nil && !hasMethod(t, converts)
}

// mayFollowAssociation reports whether gorm may set a field from the key of another record that the model holds.
func (m *model) mayFollowAssociation(key, association *types.Var) bool {
	if m.orm != gormPath || structOf(association.Type()) == nil || isScalar(pointee(association.Type())) {
		return false
	}
	return strings.HasPrefix(key.Name(), association.Name()) || strings.Contains(strings.ToLower(m.tags[association]), "foreignkey")
}

// columnName spells a field as the library expects it in a list of columns.
func (p *program) columnName(m *model, field *types.Var) string {
	name := field.Name()
	switch {
	case m.taggedColumn(field) != "":
		return m.taggedColumn(field)
	case m.orm == gormPath: // it looks a field up by its Go name too, whatever the naming strategy
		return name
	case m.orm == bunPath:
		return underscored(name, func(i int) bool {
			return i+1 < len(name) && (unicode.IsLower(rune(name[i-1])) || unicode.IsLower(rune(name[i+1])))
		})
	}
	// xorm ignores case, so all its mappers agree on one word. Its default starts a word at each capital.
	if column := underscored(name, func(int) bool { return true }); !p.setsMapper() || strings.EqualFold(column, name) {
		return column
	}
	return ""
}

// underscored lowers a name's ASCII capitals, and puts an underscore before each inner one that starts a word.
func underscored(name string, startsWord func(i int) bool) string {
	var out []byte
	for i, letter := range []byte(name) {
		if 'A' <= letter && letter <= 'Z' {
			if i > 0 && startsWord(i) {
				out = append(out, '_')
			}
			letter += 'a' - 'A'
		}
		out = append(out, letter)
	}
	return string(out)
}

func (p *program) setsMapper() bool {
	for object := range p.uses {
		if packageOf(object) == xormPath && (object.Name() == "SetMapper" || object.Name() == "SetColumnMapper") {
			return true
		}
	}
	return false
}
