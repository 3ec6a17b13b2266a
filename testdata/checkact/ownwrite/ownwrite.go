// The function reads back what it has just stored.

package ownwrite

import "sync/atomic"

type Gauge struct{ level atomic.Int64 }

func (g *Gauge) Set(n int64) {
	g.level.Store(n)
	g.level.Store(g.level.Load() * 2)
}
