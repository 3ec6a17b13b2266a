// One lock holds the sweep and the refill.

package swept

import "sync"

type Prices struct {
	mu    sync.Mutex
	table map[string]int
}

func (p *Prices) Price(item string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.table[item]
}

func (p *Prices) Reload(fresh map[string]int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for item := range p.table {
		delete(p.table, item)
	}
	for item, price := range fresh {
		p.table[item] = price
	}
}
