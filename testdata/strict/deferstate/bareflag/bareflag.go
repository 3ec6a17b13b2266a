// Only callers that are out of sight know whether the flag means "done well" or "over".

package bareflag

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
	defer m.mark(true) // want "deferstate"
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
