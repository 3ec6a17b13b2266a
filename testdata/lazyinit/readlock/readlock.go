// The fast path holds the read lock, and the builder the write lock throughout.

package readlock

import "sync"

type Zones struct {
	mu      sync.RWMutex
	offsets map[string]int
}

func (z *Zones) All() map[string]int {
	z.mu.RLock()
	known := z.offsets
	z.mu.RUnlock()
	if known != nil {
		return known
	}
	z.mu.Lock()
	defer z.mu.Unlock()
	if z.offsets == nil {
		z.offsets = map[string]int{}
		z.offsets["CET"] = 1
	}
	return z.offsets
}
