// Package parallel spreads work over the processors, with a result that does not depend on their number.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Map gives the result of f for each item, in the items' order. If f panics, so does Map, in its caller's goroutine.
// Near the memory limit, fewer items run at once.
func Map[Item, Result any](items []Item, f func(Item) Result) []Result {
	results, panics := make([]Result, len(items)), make([]any, len(items))
	var next atomic.Int64
	var workers sync.WaitGroup
	// A worker takes one item after another, and so grows its stack only once.
	for worker := range min(width(), len(items)) {
		workers.Go(func() {
			i := int(next.Add(1)) - 1
			defer func() {
				if cause := recover(); cause != nil {
					panics[i] = cause
				}
			}()
			for ; i < len(items); i = int(next.Add(1)) - 1 {
				results[i] = f(items[i])
				if worker > 0 && worker >= width() {
					return
				}
			}
		})
	}
	workers.Wait()
	for _, cause := range panics {
		if cause != nil {
			panic(cause)
		}
	}
	return results
}
