// It is set last.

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
	for _, w := range strings.Fields(text) {
		s.words = append(s.words, w)
	}
	s.ready.Store(true)
}

func (s *Stopwords) Has(word string) bool {
	s.ensure("a an the")
	return slices.Contains(s.words, word)
}
