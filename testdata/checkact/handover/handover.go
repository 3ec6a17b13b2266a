// Between the read and the write the caller waits for its turn.

package handover

import "sync/atomic"

type Relay struct {
	lap   atomic.Int64
	baton chan struct{}
	runs  atomic.Int64
}

func (r *Relay) Run() {
	r.runs.Add(1)
	lap := r.lap.Load()
	<-r.baton
	r.lap.Store(lap + 1)
}
