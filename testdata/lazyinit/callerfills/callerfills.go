// The caller cannot tell a new entry from an old one, and only uses what it gets.

package callerfills

import (
	"sync"
	"sync/atomic"
)

type Cart struct{ Owner atomic.Value }

type Shop struct {
	mu    sync.Mutex
	carts map[string]*Cart
}

func (s *Shop) cart(name string) *Cart {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.carts[name]
	if c == nil {
		c = &Cart{}
		s.carts[name] = c
	}
	return c
}

func (s *Shop) Visit(name string) *Cart {
	c := s.cart(name)
	if c.Owner.Load() == nil {
		c.Owner.Store(name)
	}
	return c
}
