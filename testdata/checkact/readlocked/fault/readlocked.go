// A read lock admits both callers.

package readlocked

import (
	"sync"
	"sync/atomic"
)

type Hall struct {
	mu     sync.RWMutex
	inside int64
}

func (h *Hall) Enter() bool {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if atomic.LoadInt64(&h.inside) >= 100 {
		return false
	}
	atomic.AddInt64(&h.inside, 1) // want "limit exceeded"
	return true
}
