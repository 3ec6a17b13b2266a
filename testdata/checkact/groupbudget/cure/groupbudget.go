// One lock covers the test and the debit.

package groupbudget

import (
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"
)

func Fetch(sizes []int, budget int, get func(int) error) error {
	var g errgroup.Group
	var mu sync.Mutex
	for i, size := range sizes {
		g.Go(func() error {
			mu.Lock()
			defer mu.Unlock()
			if size > budget {
				return errors.New("over budget")
			}
			budget -= size
			return get(i)
		})
	}
	return g.Wait()
}
