// The delete resets them.

package mapdelete

import (
	"maps"
	"slices"
)

type Set struct {
	items  map[string]bool
	sorted []string
}

func (s *Set) Sorted() []string {
	if s.sorted != nil {
		return s.sorted
	}
	s.sorted = slices.Sorted(maps.Keys(s.items))
	return s.sorted
}

func (s *Set) Remove(item string) {
	delete(s.items, item)
	s.sorted = nil
}
