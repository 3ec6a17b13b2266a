// The mutex is dropped between finding the lease free and taking it.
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
	l.mu.Unlock()
	if held && end.After(time.Now()) {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.until[name] = time.Now().Add(time.Minute) // want "duplicate"
	return true
}
