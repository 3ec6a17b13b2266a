// Two callers both find the copy old, and both fetch the same.
package deadline

import (
	"os"
	"sync"
	"time"
)

type Siren struct {
	mu   sync.Mutex
	next time.Time
	tune []byte
}

func (s *Siren) Refresh() {
	now := time.Now()
	s.mu.Lock()
	early := now.Before(s.next)
	s.mu.Unlock()
	if early {
		return
	}
	tune, _ := os.ReadFile("tune.wav")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.next, s.tune = now.Add(time.Minute), tune
}
