// One who finds the flag set reads the neighbour only to change it.

package updater

import "sync/atomic"

type Range struct {
	started atomic.Bool
	low     atomic.Int64
}

func (r *Range) See(n int64) {
	if !r.started.Load() {
		r.started.Store(true)
		r.low.Store(n)
		return
	}
	r.low.Store(min(n, r.low.Load()))
}
