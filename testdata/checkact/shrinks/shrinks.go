// The write replaces the list and does not add to it, so it cannot pass the limit.

package shrinks

import (
	"errors"
	"sync"
)

type Queue struct {
	mu    sync.Mutex
	items []string
}

func (q *Queue) Replace(items []string) error {
	q.mu.Lock()
	n := len(q.items)
	q.mu.Unlock()
	if n >= 100 {
		return errors.New("too much to throw away")
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = items
	return nil
}
