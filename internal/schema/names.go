package schema

import (
	"regexp"
	"strings"
	"sync"

	"github.com/jinzhu/inflection"
)

// Canon is the form in which column and field names are compared: UserID and user_id are equal.
func Canon(name string) string { return canon(name) }

// CanonTable is the form in which table and type names are compared: OrderLine and order_lines are equal.
func CanonTable(name string) string { return canonTable(name) }

var canon = memoize(func(name string) string {
	return strings.ReplaceAll(strings.ToLower(name), "_", "")
})

// By way of the plural, because Singular alone would cut the s off some singular nouns.
// Twice back, because the plural of "people" is "peoples".
var canonTable = memoize(func(name string) string {
	plural := inflection.Plural(Canon(name[strings.LastIndex(name, ".")+1:]))
	return inflection.Singular(inflection.Singular(plural))
})

var (
	wordStart       = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)
	afterInitialism = regexp.MustCompile(`(\p{Lu})(\p{Lu}(?:\p{Ll}{2}|[a-rt-z]))`)
)

// snake spells a Go name as a column: UserIDs is user_ids, and HTTPPort is http_port.
func snake(name string) string {
	name = afterInitialism.ReplaceAllString(name, "${1}_$2")
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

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
