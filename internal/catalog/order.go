package catalog

import (
	"regexp"

	"github.com/racevet/racevet/internal/state"
)

var (
	ordering = regexp.MustCompile(`^(Order|(Set)?Sort|Asc$|Desc$|Last$|Scopes?$|Z(Rev)?Range|LRange|X(Rev)?Range)`)
	orderBy  = regexp.MustCompile(`(?i)\border\s+by\b`)
)

// Orders reports whether a function of the standard library or of a store's may put a list in order.
func Orders(pkgPath, name string) bool {
	library := LibraryOf(pkgPath)
	isStore := library != nil && library.Store != state.Memory
	return pkgPath == "sort" || ((isStore || pkgPath == "slices") && NamesOrder(name))
}

// NamesOrder reports whether a store's function of this name may ask for an order.
func NamesOrder(name string) bool { return ordering.MatchString(name) }

// HasOrderBy reports whether a piece of SQL asks for an order.
func HasOrderBy(text string) bool { return orderBy.MatchString(text) }
