package keyed

import "sync"

type Mutex struct {
	mu    sync.Mutex
	byKey map[string]*sync.Mutex
}

func (m *Mutex) Lock(key string) (unlock func()) {
	m.mu.Lock()
	if m.byKey == nil {
		m.byKey = map[string]*sync.Mutex{}
	}
	one := m.byKey[key]
	if one == nil {
		one = new(sync.Mutex)
		m.byKey[key] = one
	}
	m.mu.Unlock()
	one.Lock()
	return func() { one.Unlock() }
}
