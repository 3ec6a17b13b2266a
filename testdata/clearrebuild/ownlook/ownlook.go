// The only read is a step of the rebuild.

package ownlook

import (
	"log"
	"sync"
)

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
	log.Print(p.price("tea") == 0)
}

func (p *Prices) price(item string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.table[item]
}
