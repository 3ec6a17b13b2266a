// The object is not shared until its constructor returns.

package constructor

import "sync"

type Lexicon struct {
	mu    sync.RWMutex
	words map[string]bool
}

func (l *Lexicon) prepare(words []string) {
	if l.words != nil {
		return
	}
	l.words = map[string]bool{}
	for _, w := range words {
		l.words[w] = true
	}
}

func New(words []string) *Lexicon {
	l := &Lexicon{}
	l.prepare(words)
	return l
}

func (l *Lexicon) Has(w string) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.words[w]
}
