// What is stored has nothing to do with the value that was compared, and moves toward no limit.

package unrelatedvalue

import (
	"errors"
	"sync/atomic"
)

type Door struct{ code atomic.Int64 }

func (d *Door) Reset(floor, code int64) error {
	if d.code.Load() < floor {
		return errors.New("too low to reset")
	}
	d.code.Store(code)
	return nil
}
