// The ready flag is set before the slice is filled.

package flagfirst

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

type Stopwords struct {
	mu    sync.Mutex
	ready atomic.Bool
	words []string
}

func (s *Stopwords) ensure(text string) {
	if s.ready.Load() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ready.Load() {
		return
	}
	s.ready.Store(true) // want "half-built"
	for _, w := range strings.Fields(text) {
		s.words = append(s.words, w)
	}
}

func (s *Stopwords) Has(word string) bool {
	s.ensure("a an the")
	return slices.Contains(s.words, word)
}
