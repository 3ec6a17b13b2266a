// A shared variable has events, and a local one has none.

package memory

import "sync"

var (
	mu   sync.RWMutex
	hits = map[string]int{}
)

func Count(page string) int {
	own := map[string]int{page: 1}
	mu.RLock()
	n := hits[page]
	mu.RUnlock()
	mu.Lock()
	defer mu.Unlock()
	hits[page] = n + own[page]
	return n
}
