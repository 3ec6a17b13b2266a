// The goroutine owns the slot from its start, although it ends the program instead if its own work fails.

package worker

import (
	"errors"
	"log"
	"os"
	"sync/atomic"
)

var busy atomic.Int32

func Start(name string) error {
	if busy.Add(1) > 4 {
		busy.Add(-1)
		return errors.New("busy")
	}
	if name == "" {
		return errors.New("nothing to copy") // want "without giving back"
	}
	go func() {
		if _, err := os.ReadFile(name); err != nil {
			log.Fatal(err)
		}
		busy.Add(-1)
	}()
	if len(name) > 64 {
		return errors.New("started, but the name is cut short")
	}
	return nil
}
