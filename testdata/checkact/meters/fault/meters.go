// The loser's counter is replaced while it is in use.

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
	c := new(atomic.Int64)
	m.byName.Store(name, c) // want "checkact.*duplicate"
	return c
}
