// The entry is locked before others can find it, and stays so until it is filled.

package ownlock

import (
	"os"
	"sync"
)

type Page struct {
	sync.Mutex
	Text []byte
}

type Site struct {
	mu    sync.Mutex
	pages map[string]*Page
}

func (s *Site) Page(name string) *Page {
	s.mu.Lock()
	if p := s.pages[name]; p != nil {
		s.mu.Unlock()
		return p
	}
	p := &Page{}
	s.pages[name] = p
	p.Lock()
	defer p.Unlock()
	s.mu.Unlock()
	p.Text, _ = os.ReadFile(name)
	return p
}
