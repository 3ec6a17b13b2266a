// The guard is the slice's length, which the first append satisfies.

package lengthguard

import "sync"

type Peers struct {
	mu    sync.Mutex
	addrs []string
}

func (p *Peers) list() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.addrs
}

func (p *Peers) All(hosts []string, resolve func(string) string) []string {
	if known := p.list(); len(known) > 0 {
		return known
	}
	for _, host := range hosts {
		addr := resolve(host)
		p.mu.Lock()
		p.addrs = append(p.addrs, addr) // want "half-built"
		p.mu.Unlock()
	}
	return p.list()
}
