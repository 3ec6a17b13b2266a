// Only the entries that were asked for are deleted before others are added.

package evicted

import "sync"

type Prices struct {
	mu    sync.Mutex
	table map[string]int
}

func (p *Prices) put(item string, price int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.table[item] = price
}

func (p *Prices) Price(item string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.table[item]
}

func (p *Prices) Update(gone []string, fresh map[string]int) {
	p.mu.Lock()
	for _, item := range gone {
		delete(p.table, item)
	}
	p.mu.Unlock()
	for item, price := range fresh {
		p.put(item, price)
	}
}
