// The lock is exclusive.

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
	h.mu.Lock()
	defer h.mu.Unlock()
	if atomic.LoadInt64(&h.inside) >= 100 {
		return false
	}
	atomic.AddInt64(&h.inside, 1)
	return true
}
