// The entry is published with its own lock held, which readers take.

package entrylock

import "sync"

type entry struct {
	mu   sync.RWMutex
	body string
}

var entries sync.Map

func Body(url string, fetch func(string) string) string {
	fresh := &entry{}
	fresh.mu.Lock()
	v, known := entries.LoadOrStore(url, fresh)
	if !known {
		fresh.body = fetch(url)
	}
	fresh.mu.Unlock()
	e := v.(*entry)
	e.mu.RLock()
	defer e.mu.RUnlock()
	return e.body
}
