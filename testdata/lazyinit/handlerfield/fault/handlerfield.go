// A handler's receiver is shared, and its index is filled in place.

package handlerfield

import "net/http"

type site struct {
	pages []string
	index map[string]bool
}

func New(pages []string) http.Handler {
	s := &site{pages: pages}
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if s.index == nil {
		s.index = make(map[string]bool) // want "half-built"
		for _, p := range s.pages {
			s.index[p] = true
		}
	}
	if !s.index[r.URL.Path] {
		http.NotFound(w, r)
	}
}
