package schema

import (
	"cmp"
	"strings"

	"github.com/jinzhu/inflection"
)

// ForeignKey names the field or the column by which the members of a list belong to the record that holds it.
// It is empty for any other relation, such as one through a join table.
func ForeignKey(owner Struct, list Field) string {
	switch owner.ORM {
	case Gorm, GormV1:
		settings := readGormSettings(list.tag("gorm"), ";")
		byID := Canon(cmp.Or(settings["references"], settings["association_foreignkey"], "id")) == "id"
		if byID && !settings.has("many2many", "polymorphic", "serializer", "type", "-") {
			return cmp.Or(settings["foreignkey"], owner.typeName()+"ID")
		}
	case Bun:
		if tag := list.tag("bun"); strings.Contains(tag, "rel:has-many") && !strings.Contains(tag, "polymorphic") {
			_, join, _ := strings.Cut(tag, "join:")
			join, _, _ = strings.Cut(join, ",")
			_, column, _ := strings.Cut(join, "=")
			return cmp.Or(column, owner.typeName()+"ID")
		}
	}
	return ""
}

// JoinTable is the table that links records to the members of one of their lists.
type JoinTable struct {
	*Model
	// Owner and Member are the columns that hold the two keys. Together they are its primary key.
	Owner, Member string
}

// JoinTableOf describes the table behind a gorm many2many list, given the key field on each side. It is nil for any other field.
func JoinTableOf(owner, member Struct, ownerKey, memberKey string, list Field) *JoinTable {
	settings := readGormSettings(list.tag("gorm"), ";")
	name := settings["many2many"]
	if name == "" || (owner.ORM != Gorm && owner.ORM != GormV1) {
		return nil
	}
	if owner.ORM == Gorm && name != strings.ToLower(name) {
		name = Naming{}.Table(Gorm, name)
	}
	ownerKey = cmp.Or(settings["foreignkey"], ownerKey)
	memberKey = cmp.Or(settings["references"], settings["association_foreignkey"], memberKey)
	from := cmp.Or(settings["joinforeignkey"], settings["jointable_foreignkey"], owner.typeName()+"_"+ownerKey)
	to := member.typeName() + "_" + memberKey
	if Canon(to) == Canon(from) { // a list of the owner's own kind
		to = inflection.Singular(list.Name) + "_" + memberKey
	}
	to = cmp.Or(settings["joinreferences"], settings["association_jointable_foreignkey"], to)
	join := &JoinTable{Owner: gormSnake(from), Member: gormSnake(to)}
	key := func(column string) Field {
		return Field{Name: column, Type: "int64", Tag: `gorm:"primaryKey;column:` + column + `"`}
	}
	join.Model = Naming{}.Model(Struct{ORM: Gorm, Fields: []Field{key(join.Owner), key(join.Member)}}, name)
	return join
}
