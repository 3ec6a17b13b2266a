// Two callers both start the worker.

package startguard

import "sync/atomic"

type Pump struct {
	running atomic.Bool
	jobs    chan func()
}

func (p *Pump) Start() {
	if p.running.Load() {
		return
	}
	p.running.Store(true) // want "checkact.*used twice"
	go func() {
		for job := range p.jobs {
			job()
		}
	}()
}
