// What a worker stores as messages come is no refill.

package workerfills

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

func (p *Prices) drop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.table)
}

func (p *Prices) Follow(items <-chan string) {
	p.drop()
	go func() {
		for item := range items {
			p.put(item, len(item))
		}
	}()
}
