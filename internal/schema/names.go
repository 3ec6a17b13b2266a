package schema

import (
	"strings"
	"sync"

	"github.com/jinzhu/inflection"

	"github.com/racevet/racevet/internal/sqltext"
)

// Canon is the form in which column and field names are compared: UserID and user_id are equal.
func Canon(name string) string { return canon(name) }

// CanonTable is the form in which table and type names are compared: OrderLine and order_lines are equal.
func CanonTable(name string) string { return canonTable(name) }

// knownPart returns a table's name without the prefix or suffix that is added at run time.
func knownPart(name string) string {
	if !strings.Contains(name, sqltext.Hole) {
		return name
	}
	return strings.Trim(strings.ReplaceAll(name, sqltext.Hole, ""), "_")
}

var canon = memoize(func(name string) string {
	return strings.ReplaceAll(strings.ToLower(name), "_", "")
})

// By way of the plural, because Singular alone would cut the s off some singular nouns.
// Twice back, because the plural of "people" is "peoples".
var canonTable = memoize(func(name string) string {
	plural := inflection.Plural(Canon(name[strings.LastIndex(name, ".")+1:]))
	return inflection.Singular(inflection.Singular(plural))
})

func memoize(compute func(string) string) func(string) string {
	var known sync.Map
	return func(name string) string {
		if value, ok := known.Load(name); ok {
			return value.(string)
		}
		value := compute(name)
		known.Store(name, value)
		return value
	}
}
