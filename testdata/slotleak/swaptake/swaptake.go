// The slot is taken by a compare-and-swap.

package swaptake

import (
	"errors"
	"net/http"
	"sync/atomic"
)

type Pool struct{ used atomic.Int64 }

func (p *Pool) Fetch(url string) error {
	n := p.used.Load()
	if n >= 8 || !p.used.CompareAndSwap(n, n+1) {
		return errors.New("busy")
	}
	if _, err := http.Get(url); err != nil {
		return err // want `slotleak`
	}
	p.used.Add(-1)
	return nil
}
