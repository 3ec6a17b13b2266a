// Load and Store are no compare-and-swap.
package twostepswap

import "sync/atomic"

type Counter struct{ next atomic.Uint64 }

func (c *Counter) Restart(from uint64) {
	seen := c.next.Add(1)
	if c.next.Load() == seen {
		c.next.Store(from) // want "lost update"
	}
}
