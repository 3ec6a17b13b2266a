// Two callers miss under the read lock and each dials.

package genericpool

import "sync"

type registry[K comparable, V any] struct {
	mu    sync.RWMutex
	items map[K]V
}

func (r *registry[K, V]) obtain(key K, build func() V) V {
	r.mu.RLock()
	v, ok := r.items[key]
	r.mu.RUnlock()
	if ok {
		return v
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	v = build()
	r.items[key] = v // want "checkact.*duplicate"
	return v
}

var inboxes = registry[string, chan string]{items: map[string]chan string{}}

func Inbox(user string) chan string {
	return inboxes.obtain(user, func() chan string { return make(chan string, 16) })
}
