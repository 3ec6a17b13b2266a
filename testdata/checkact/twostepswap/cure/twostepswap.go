// CompareAndSwap does both in one step.
package twostepswap

import "sync/atomic"

type Counter struct{ next atomic.Uint64 }

func (c *Counter) Restart(from uint64) {
	seen := c.next.Add(1)
	c.next.CompareAndSwap(seen, from)
}
