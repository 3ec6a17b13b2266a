// Two callers who both find a debt both leave zero behind.

package clamp

import "sync/atomic"

type Meter struct{ debt atomic.Int64 }

func (m *Meter) Forgive() {
	if m.debt.Load() > 0 {
		m.debt.Store(0)
	}
}
