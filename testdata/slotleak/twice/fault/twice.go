// The failing path releases, and so does the deferred call.

package twice

import (
	"errors"
	"fmt"
	"sync/atomic"
)

var active atomic.Int32

func Render(draw func() error) error {
	n := active.Add(1)
	defer active.Add(-1)
	if n > 4 {
		return errors.New("busy")
	}
	if err := draw(); err != nil {
		active.Add(-1) // want `back twice .*\(limit exceeded\)`
		return fmt.Errorf("render: %w", err)
	}
	return nil
}
