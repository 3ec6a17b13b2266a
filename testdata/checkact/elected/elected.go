// Only the winner of the swap goes on to the count.

package elected

import "sync/atomic"

type Job struct {
	running atomic.Bool
	runs    atomic.Int64
}

func (j *Job) Run() {
	if j.running.CompareAndSwap(false, true) {
		defer j.running.Store(false)
		j.runs.Store(j.runs.Load() + 1)
	}
}
