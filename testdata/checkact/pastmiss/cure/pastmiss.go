// The mutex is held throughout.
package pastmiss

import (
	"errors"
	"os"
	"sync"
)

type Setup struct {
	mu   sync.Mutex
	over bool
}

func create(path string) error {
	if _, err := os.Stat(path); err == nil {
		return errors.New("exists")
	}
	return os.WriteFile(path, nil, 0o600)
}

func (s *Setup) FirstOwner(name string) error {
	s.mu.Lock()
	over := s.over
	defer s.mu.Unlock()
	if over {
		return errors.New("already set up")
	}
	if err := create(name); err != nil {
		return err
	}
	s.over = true
	return nil
}
