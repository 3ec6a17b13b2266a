// It is told the outcome.

package method

import "sync"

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

func (m *Mirror) Synced() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.synced
}
