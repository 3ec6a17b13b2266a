// The mark keeps a later caller from outside work that has failed.

package skipsoutside

import (
	"os"
	"sync"
)

type Steps struct {
	mu   sync.Mutex
	done map[string]bool
}

func (s *Steps) Apply(step string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.done[step] {
		return nil
	}
	defer func() { s.done[step] = true }() // want `deferstate`
	return os.WriteFile(step, nil, 0o600)
}
