// The goroutine that owns the slot keeps it when its work fails.

package goroutine

import (
	"errors"
	"net/http"
	"sync/atomic"
)

type Pool struct{ busy atomic.Uint32 }

func (p *Pool) Submit(url string) error {
	if p.busy.Add(1) > 8 {
		p.busy.Add(^uint32(0))
		return errors.New("full")
	}
	go func() {
		if _, err := http.Get(url); err != nil {
			return // want `slotleak.*start of the goroutine`
		}
		p.busy.Add(^uint32(0))
	}()
	return nil
}
