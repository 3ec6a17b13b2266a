// These deferred calls are due on every path.

package bookkeeping

import (
	"strings"
	"sync"
	"time"
)

type Task struct {
	wg          sync.WaitGroup
	finished    chan struct{}
	err         error
	lastAttempt time.Time
	loaded      bool
	lines       []string
}

func (t *Task) Run(work func() error) (err error) {
	defer t.wg.Done()
	defer close(t.finished)
	defer func() { t.lastAttempt = time.Now() }()
	defer func() { t.err = err }()
	return work()
}

func (t *Task) Load(text string) {
	defer func() { t.loaded = true }()
	t.lines = strings.Split(text, "\n")
}
