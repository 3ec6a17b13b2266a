// A Once makes the table before its first use, and nobody has anything to miss.

package onceonly

import "sync"

type Prices struct {
	mu    sync.Mutex
	table map[string]int
}

var once sync.Once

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

func (p *Prices) Add(fresh map[string]int) {
	once.Do(p.drop)
	for item, price := range fresh {
		p.put(item, price)
	}
}

func (p *Prices) drop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.table)
}
