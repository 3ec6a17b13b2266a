// The second move is of another gate's counter, and so no second release.

package twoobjects

import (
	"errors"
	"os"
	"sync/atomic"
)

type gate struct{ inside atomic.Int32 }

var front, back gate

func Enter(name string) error {
	if front.inside.Add(1) > 9 {
		front.inside.Add(-1)
		return errors.New("full")
	}
	if err := os.WriteFile(name, nil, 0o600); err != nil {
		front.inside.Add(-1)
		back.inside.Add(-1)
		return err
	}
	return nil
}
