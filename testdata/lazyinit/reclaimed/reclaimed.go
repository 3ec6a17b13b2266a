// The entry is a claim, which a second caller is refused. The look at it before is another operation.

package reclaimed

import (
	"errors"
	"sync"
	"sync/atomic"
)

type engine struct{ script atomic.Value }

type Yard struct {
	mu      sync.Mutex
	engines map[string]*engine
}

func (y *Yard) find(name string) *engine {
	y.mu.Lock()
	defer y.mu.Unlock()
	return y.engines[name]
}

func (y *Yard) start(name string, compile func() string) (*engine, error) {
	e := &engine{}
	y.mu.Lock()
	if y.engines[name] != nil {
		y.mu.Unlock()
		return nil, errors.New("running")
	}
	y.engines[name] = e
	y.mu.Unlock()
	e.script.Store(compile())
	return e, nil
}

func (y *Yard) Ensure(name string, compile func() string) (*engine, error) {
	if e := y.find(name); e != nil {
		return e, nil
	}
	return y.start(name, compile)
}
