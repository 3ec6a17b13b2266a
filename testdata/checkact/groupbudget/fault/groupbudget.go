// The group's goroutines share a budget with no lock.

package groupbudget

import (
	"errors"

	"golang.org/x/sync/errgroup"
)

func Fetch(sizes []int, budget int, get func(int) error) error {
	var g errgroup.Group
	for i, size := range sizes {
		g.Go(func() error {
			if size > budget {
				return errors.New("over budget")
			}
			budget -= size // want "limit exceeded"
			return get(i)
		})
	}
	return g.Wait()
}
