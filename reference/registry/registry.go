// Package registry holds record types that inherit fields from their parents.
// Each form derives two caches from the definitions: inherited fields, and their captions.
package registry

import (
	"context"
	"maps"
	"slices"
)

// Registry is safe for concurrent use.
type Registry interface {
	// Load replaces the definitions with the source's.
	Load(ctx context.Context) error
	// Loaded reports whether the registry is ready to be asked.
	Loaded() bool
	// SetParent makes a type inherit from another.
	SetParent(name, parent string)
	// Fields lists a type's own and inherited fields.
	Fields(name string) []string
	// Caption returns the text to show for a field, if the type has that field.
	Caption(ctx context.Context, field FieldID) (string, bool)
}

// FieldID names a field of a type.
type FieldID struct{ Type, Field string }

// Definitions describes all types, by name.
type Definitions struct {
	Fields  map[string][]string
	Parents map[string]string
}

// Source is where a registry gets its contents. Its calls may be slow.
type Source interface {
	Definitions(ctx context.Context) (Definitions, error)
	Translate(ctx context.Context, field FieldID) string
}

// Inherit returns every type's own fields, followed by its ancestors'. A cycle of parents is walked once.
func Inherit(own map[string][]string, parents map[string]string) map[string][]string {
	all := make(map[string][]string, len(own))
	for name := range own {
		var seen []string
		for at := name; at != "" && !slices.Contains(seen, at); at = parents[at] {
			seen = append(seen, at)
			all[name] = append(all[name], own[at]...)
		}
	}
	return all
}

// FieldIDs lists every field of every type, sorted by type.
func FieldIDs(fields map[string][]string) []FieldID {
	var ids []FieldID
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		for _, field := range fields[name] {
			ids = append(ids, FieldID{Type: name, Field: field})
		}
	}
	return ids
}
