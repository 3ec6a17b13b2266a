// The helper starts the workers that the job is set to have, and the first of them owns the slot.

package starter

import (
	"errors"
	"os"
	"sync/atomic"
)

var busy atomic.Int32

type Job struct {
	Workers int
	Err     error
}

func (j *Job) start() {
	if j.Workers > 0 {
		go func() {
			_, _ = os.ReadFile("part")
			busy.Add(-1)
		}()
	}
}

func (j *Job) Run() error {
	if busy.Add(1) > 4 {
		busy.Add(-1)
		return errors.New("busy")
	}
	j.start()
	if j.Workers > 0 {
		return os.WriteFile("started", nil, 0o600)
	}
	return os.WriteFile("queued", nil, 0o600)
}
