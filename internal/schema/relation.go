package schema

import (
	"cmp"
	"strings"
)

// ForeignKey names the field or the column by which the members of a list belong to the record that holds it.
// It is empty for any other relation, such as one through a join table.
func ForeignKey(owner Struct, list Field) string {
	switch owner.ORM {
	case Gorm, GormV1:
		settings := readGormSettings(list.tag("gorm"), ";")
		if !settings.has("many2many", "polymorphic", "references", "association_foreignkey", "serializer", "type") {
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
