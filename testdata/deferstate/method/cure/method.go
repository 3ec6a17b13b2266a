// It is told the outcome.

package method

import (
	"errors"
	"sync"
)

type Mirror struct {
	mu     sync.Mutex
	synced bool
}

func (m *Mirror) mark(ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.synced = ok
}

func (m *Mirror) Pull(fetch func() error) (err error) {
	defer func() { m.mark(err == nil) }()
	if err := fetch(); err != nil {
		return err
	}
	return nil
}

func (m *Mirror) Check() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.synced {
		return errors.New("not yet")
	}
	return nil
}
