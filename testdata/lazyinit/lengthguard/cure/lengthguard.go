// One assignment installs the list.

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
	var addrs []string
	for _, host := range hosts {
		addr := resolve(host)
		addrs = append(addrs, addr)
	}
	p.mu.Lock()
	p.addrs = addrs
	p.mu.Unlock()
	return p.list()
}
