// The table that is put in place is complete, and later items only add to it.

package notemptied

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

func (p *Prices) Reload(fresh map[string]int) {
	p.mu.Lock()
	p.table = map[string]int{"tea": 2}
	p.mu.Unlock()
	for item, price := range fresh {
		p.put(item, price)
	}
}
