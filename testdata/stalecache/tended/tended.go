// The setter hands the cache to other code, which can bring it up to date.

package tended

import "strings"

type Shelf struct {
	top   string
	index *[]string
}

func (s *Shelf) Index() *[]string {
	if s.index == nil {
		words := strings.Fields(s.top)
		s.index = &words
	}
	return s.index
}

func (s *Shelf) SetTop(title string, update func(*[]string)) {
	s.top = title
	update(s.index)
}
