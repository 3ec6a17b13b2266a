// The limit is a test for zero.

package atzero

import (
	"errors"
	"sync"
)

type Garage struct {
	mu   sync.Mutex
	free int
}

func (g *Garage) Wash(wash func() error) error {
	g.mu.Lock()
	if g.free == 0 {
		g.mu.Unlock()
		return errors.New("full")
	}
	g.free--
	g.mu.Unlock()
	if err := wash(); err != nil {
		return err // want `without giving back .*\(orphan\)`
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.free++
	return nil
}
