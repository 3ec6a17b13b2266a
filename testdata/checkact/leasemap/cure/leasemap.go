// One section finds the lease free and takes it.
package leasemap

import (
	"sync"
	"time"
)

type Leases struct {
	mu    sync.Mutex
	until map[string]time.Time
}

func (l *Leases) Acquire(name string) bool {
	l.mu.Lock()
	end, held := l.until[name]
	defer l.mu.Unlock()
	if held && end.After(time.Now()) {
		return false
	}
	l.until[name] = time.Now().Add(time.Minute)
	return true
}
