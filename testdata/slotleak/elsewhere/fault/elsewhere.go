// The counter gates admission and another method lowers it, but a failed dial does not.

package elsewhere

import (
	"errors"
	"net"
	"sync"
)

type Pool struct {
	mu   sync.Mutex
	open int
}

func (p *Pool) reserve() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open >= 10 {
		return false
	}
	p.open++
	return true
}

func (p *Pool) Release() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open--
}

func (p *Pool) Get(dial func() (net.Conn, error)) (net.Conn, error) {
	if !p.reserve() {
		return nil, errors.New("exhausted")
	}
	conn, err := dial()
	if err != nil {
		return nil, err // want `without giving back .*\(orphan\)`
	}
	return conn, nil
}
