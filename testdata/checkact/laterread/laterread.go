// The write builds on a second read, under the same lock.

package laterread

import "sync"

type Tally struct {
	mu    sync.Mutex
	total int
}

func (t *Tally) Add(n int) {
	t.mu.Lock()
	bonus := t.total / 10
	t.mu.Unlock()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total = max(t.total, bonus+n)
}
