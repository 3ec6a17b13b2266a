// The entry says itself when it is filled, and those who find it ask.

package ownmark

import (
	"os"
	"sync"
	"sync/atomic"
)

type page struct {
	ready atomic.Bool
	text  []byte
}

type Site struct {
	mu    sync.Mutex
	pages map[string]*page
}

func (s *Site) Page(name string) ([]byte, bool) {
	s.mu.Lock()
	if p := s.pages[name]; p != nil {
		s.mu.Unlock()
		if !p.ready.Load() {
			return nil, false
		}
		return p.text, true
	}
	p := &page{}
	s.pages[name] = p
	s.mu.Unlock()
	p.text, _ = os.ReadFile(name)
	p.ready.Store(true)
	return p.text, true
}
