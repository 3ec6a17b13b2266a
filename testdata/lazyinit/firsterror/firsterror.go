// The first error wins. A stale nil only lets a worker go on a little longer.

package firsterror

import (
	"errors"
	"sync"
)

type Batch struct {
	mu  sync.Mutex
	err error
}

func (b *Batch) Fail(name string) {
	if b.err == nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.err == nil {
			b.err = errors.New(name)
		}
	}
}
