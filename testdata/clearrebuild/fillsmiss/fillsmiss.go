// The only reader loads what it misses, and so does not believe the miss.

package fillsmiss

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

func (p *Prices) Reload(fresh map[string]int) {
	p.mu.Lock()
	clear(p.table)
	p.mu.Unlock()
	for item, price := range fresh {
		p.put(item, price)
	}
}

func (p *Prices) Price(item string, load func(string) int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	price, ok := p.table[item]
	if !ok {
		price = load(item)
		p.table[item] = price
	}
	return price
}
