// Package memo remembers computed values for concurrent readers.
package memo

import "sync"

// Map computes each key's value once, or rarely twice. Its zero value is ready for use.
type Map[K comparable, V any] struct{ known sync.Map }

// Get gives the value of key, which compute makes if it is not known yet.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	v, ok := m.known.Load(key)
	if !ok {
		v, _ = m.known.LoadOrStore(key, compute())
	}
	return v.(V)
}
