// LoadOrStore keeps one counter.

package meters

import (
	"sync"
	"sync/atomic"
)

type Meters struct{ byName sync.Map }

func (m *Meters) Counter(name string) *atomic.Int64 {
	if v, ok := m.byName.Load(name); ok {
		return v.(*atomic.Int64)
	}
	v, _ := m.byName.LoadOrStore(name, new(atomic.Int64))
	return v.(*atomic.Int64)
}
