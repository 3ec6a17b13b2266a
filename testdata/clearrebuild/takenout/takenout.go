// The old list is taken out before the field is emptied, so empty is the truth until the next batch comes.

package takenout

import "sync"

type Outbox struct {
	mu    sync.Mutex
	batch []string
}

func (o *Outbox) Turn(send func([]string) ([]string, error)) {
	o.mu.Lock()
	old := o.batch
	o.batch = nil
	o.mu.Unlock()
	next, _ := send(old)
	o.mu.Lock()
	o.batch = next
	o.mu.Unlock()
}

func (o *Outbox) Len() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.batch)
}
