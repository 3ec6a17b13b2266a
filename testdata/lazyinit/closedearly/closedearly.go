// Those who find the entry wait for a channel that is closed too soon.

package closedearly

import (
	"os"
	"sync"
)

type Page struct {
	done chan struct{}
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
		<-p.done
		return p
	}
	p := &Page{done: make(chan struct{})}
	s.pages[name] = p // want `half-built value`
	s.mu.Unlock()
	close(p.done)
	p.Text, _ = os.ReadFile(name)
	return p
}
