// CompareAndSwap picks one.

package startguard

import "sync/atomic"

type Pump struct {
	running atomic.Bool
	jobs    chan func()
}

func (p *Pump) Start() {
	if !p.running.CompareAndSwap(false, true) {
		return
	}
	go func() {
		for job := range p.jobs {
			job()
		}
	}()
}
