// A buffer is taken and started afresh; what follows is new data.

package drain

import "sync"

type Buffer struct {
	mu     sync.Mutex
	counts map[string]int
}

func (b *Buffer) Add(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.counts[name]++
}

func (b *Buffer) Count(name string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.counts[name]
}

func (b *Buffer) Flush(send func(map[string]int)) {
	b.mu.Lock()
	taken := b.counts
	b.counts = map[string]int{}
	b.mu.Unlock()
	send(taken)
}
