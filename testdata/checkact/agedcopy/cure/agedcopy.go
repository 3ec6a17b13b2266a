// Two probes that both find the last result too old each store a fresh one.

package agedcopy

import (
	"errors"
	"sync"
	"time"
)

type result struct {
	at      time.Time
	healthy bool
}

type Prober struct {
	mu   sync.Mutex
	last *result
}

func (p *Prober) Check() error {
	p.mu.Lock()
	last := p.last
	p.mu.Unlock()
	if last == nil || time.Since(last.at) > time.Second {
		last = &result{at: time.Now(), healthy: true}
		p.mu.Lock()
		p.last = last
		p.mu.Unlock()
	}
	if !last.healthy {
		return errors.New("unhealthy")
	}
	return nil
}
