// The goroutine owns the slot from its start, and no sooner.

package worker

import (
	"errors"
	"os"
	"sync/atomic"
)

var busy atomic.Int32

func Start(name string, later chan<- string) error {
	if busy.Add(1) > 4 {
		busy.Add(-1)
		return errors.New("busy")
	}
	if name == "" {
		return errors.New("nothing to copy") // want "without giving back"
	}
	go func() {
		if _, err := os.ReadFile(name); err != nil {
			later <- name
			return
		}
		busy.Add(-1)
	}()
	if len(name) > 64 {
		return errors.New("started, but the name is cut short")
	}
	return nil
}
