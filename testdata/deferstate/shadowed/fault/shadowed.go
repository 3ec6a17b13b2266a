// The guard tests a local that the failing return never sets.

package shadowed

import (
	"os"
	"sync/atomic"
)

type Model struct {
	ready   atomic.Bool
	weights []byte
}

func (m *Model) Warm(path string) error {
	var err error
	defer func() { // want "deferstate"
		if err == nil {
			m.ready.Store(true)
		}
	}()
	if data, err := os.ReadFile(path); err != nil {
		return err
	} else {
		m.weights = data
	}
	return nil
}

func (m *Model) Ready() bool { return m.ready.Load() }
