// It is stored once the group is done.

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
	var g errgroup.Group
	for i := range n {
		g.Go(func() error {
			c.pages[i] = fetch(i)
			return nil
		})
	}
	g.Wait()
	current.CompareAndSwap(nil, c)
	return c.pages
}
