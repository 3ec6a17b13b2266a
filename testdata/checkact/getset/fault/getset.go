// Each accessor locks, and nothing holds the pair.

package getset

import "sync"

type cell struct {
	mu sync.Mutex
	n  int
}

func (c *cell) get() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.n
}

func (c *cell) set(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.n = n
}

var total cell

func Add(n int) {
	total.set(total.get() + n) // want "lost update"
}
