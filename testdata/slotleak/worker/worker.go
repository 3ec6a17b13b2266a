// The worker gives the slot back as it ends, and the error that Start returns is the worker's own.

package worker

import (
	"errors"
	"sync/atomic"
)

var busy atomic.Int32

type Copy struct {
	parts chan func() error
	err   error
}

func (c *Copy) work() {
	for {
		part, ok := <-c.parts
		if !ok || c.err != nil {
			break
		}
		if err := part(); err != nil {
			c.err = err
		}
	}
	busy.Add(-1)
}

func (c *Copy) Start(first func() error) error {
	if busy.Add(1) > 4 {
		busy.Add(-1)
		return errors.New("busy")
	}
	if first == nil {
		return errors.New("nothing to copy") // want "without giving back"
	}
	go c.work()
	c.parts <- first
	return c.err
}
