package flow

import (
	"slices"
	"strings"
)

// Ent describes a package that ent has generated. Its generated functions have no code.
type Ent struct {
	// Names holds the constants, such as Table and FieldEmail, of an entity's own package, sorted by name.
	Names []EntName
}

// EntName is a constant that names a table or a column.
type EntName struct{ Constant, Text string }

// Name is the text of a constant, or "". e may be nil.
func (e *Ent) Name(constant string) string {
	if e == nil {
		return ""
	}
	i, found := slices.BinarySearchFunc(e.Names, constant, func(name EntName, constant string) int { return strings.Compare(name.Constant, constant) })
	if !found {
		return ""
	}
	return e.Names[i].Text
}
