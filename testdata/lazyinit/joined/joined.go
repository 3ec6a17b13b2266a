// Goroutines fill the value, and the builder waits for them under its lock.

package joined

import (
	"os"
	"sync"
)

type Pages struct{ Head, Foot []byte }

type Site struct {
	mu    sync.Mutex
	pages *Pages
}

func (s *Site) Pages() *Pages {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pages == nil {
		s.pages = &Pages{}
		var wg sync.WaitGroup
		wg.Go(func() { s.pages.Head, _ = os.ReadFile("head") })
		wg.Go(func() { s.pages.Foot, _ = os.ReadFile("foot") })
		wg.Wait()
	}
	return s.pages
}
