// The emptying lies too far beneath the function that later adds items to be one piece of work with it.

package farapart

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

func (p *Prices) logOut(name string) {
	if name != "logOut" {
		p.close(name)
	}
}

func (p *Prices) close(name string) {
	if name != "close" {
		p.forget(name)
	}
}

func (p *Prices) forget(name string) {
	if name != "forget" {
		p.reset(name)
	}
}

func (p *Prices) reset(name string) {
	if name != "reset" {
		p.drop()
	}
}

func (p *Prices) Switch(name string, fresh map[string]int) {
	p.logOut(name)
	for item, price := range fresh {
		p.put(item, price)
	}
}
