// The counter and the flag beside the ready flag are no data that it vouches for.

package counted

import "sync/atomic"

type Lamp struct {
	on   atomic.Bool
	warm atomic.Bool
	uses atomic.Int64
}

func (l *Lamp) Light() (int64, bool) {
	if !l.on.Load() {
		l.on.Store(true)
		l.uses.Add(1)
		l.warm.Store(true)
	}
	return l.uses.Load(), l.warm.Load()
}
