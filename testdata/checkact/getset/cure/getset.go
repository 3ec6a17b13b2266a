// An outer lock does.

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

var adding sync.Mutex

func Add(n int) {
	adding.Lock()
	defer adding.Unlock()
	total.set(total.get() + n)
}
