// A group fills the slice after the pointer is stored.

package groupfill

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

type catalog struct{ pages []string }

var current atomic.Pointer[catalog]

func Pages(n int, fetch func(int) string) []string {
	if c := current.Load(); c != nil {
		return c.pages
	}
	c := &catalog{pages: make([]string, n)}
	current.CompareAndSwap(nil, c) // want "half-built"
	var g errgroup.Group
	for i := range n {
		g.Go(func() error {
			c.pages[i] = fetch(i)
			return nil
		})
	}
	g.Wait()
	return c.pages
}
