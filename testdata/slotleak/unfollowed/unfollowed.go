// The trace does not follow the call that starts the worker, as it is a recursion.

package unfollowed

import (
	"errors"
	"os"
	"sync/atomic"
)

var busy atomic.Int32

func Dispatch(name string, admitted bool) error {
	if admitted {
		go func() {
			_, _ = os.ReadFile(name)
			busy.Add(-1)
		}()
		return nil
	}
	if busy.Add(1) > 4 {
		busy.Add(-1)
		return errors.New("busy")
	}
	_ = Dispatch(name, true)
	return os.WriteFile(name+".started", nil, 0o600)
}
