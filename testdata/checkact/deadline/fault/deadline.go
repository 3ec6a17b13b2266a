// Two callers both find the pause over, and both are let in.
package deadline

import (
	"sync"
	"time"
)

type Siren struct {
	mu   sync.Mutex
	next time.Time
}

func (s *Siren) MaySound() bool {
	now := time.Now()
	s.mu.Lock()
	early := now.Before(s.next)
	s.mu.Unlock()
	if early {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.next = now.Add(time.Minute) // want "limit exceeded"
	return true
}
