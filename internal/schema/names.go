package schema

import (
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

// The plural first, because Singular maps "status" and "statuses" alike only by way of it.
var canonTable = memoize(func(name string) string {
	words := snake(name[strings.LastIndex(name, ".")+1:])
	return Canon(inflection.Singular(inflection.Plural(Canon(words))))
})

func snake(name string) string { return name }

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
