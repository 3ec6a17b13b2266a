// The guard tests the named result.

package shadowed

import (
	"os"
	"sync/atomic"
)

type Model struct {
	ready   atomic.Bool
	weights []byte
}

func (m *Model) Warm(path string) (err error) {
	defer func() {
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
