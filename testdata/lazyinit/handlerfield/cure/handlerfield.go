// OnceValue builds it.

package handlerfield

import (
	"net/http"
	"sync"
)

type site struct {
	pages []string
	index func() map[string]bool
}

func New(pages []string) http.Handler {
	s := &site{pages: pages}
	s.index = sync.OnceValue(func() map[string]bool {
		index := map[string]bool{}
		for _, p := range s.pages {
			index[p] = true
		}
		return index
	})
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !s.index()[r.URL.Path] {
		http.NotFound(w, r)
	}
}
