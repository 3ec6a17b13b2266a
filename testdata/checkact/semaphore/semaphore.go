// A channel of one slot is the lock, and a retry loop is the other cure.

package semaphore

import "sync/atomic"

type Till struct {
	turn  chan struct{}
	float int
	peak  atomic.Int64
}

func NewTill() *Till { return &Till{turn: make(chan struct{}, 1)} }

func (t *Till) Take(n int) bool {
	t.turn <- struct{}{}
	defer func() { <-t.turn }()
	if t.float < n {
		return false
	}
	t.float -= n
	return true
}

func (t *Till) Note(n int64) {
	for {
		old := t.peak.Load()
		if n <= old || t.peak.CompareAndSwap(old, n) {
			return
		}
	}
}
