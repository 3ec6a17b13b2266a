// The entry is a claim, which a second caller is refused. The removal before it is another operation.

package reclaimed

import (
	"errors"
	"sync"
)

type engine struct {
	mu     sync.Mutex
	script string
}

type Yard struct {
	mu      sync.Mutex
	engines map[string]*engine
}

var errStopped = errors.New("not running")

func (y *Yard) stop(name string) error {
	y.mu.Lock()
	defer y.mu.Unlock()
	if _, ok := y.engines[name]; !ok {
		return errStopped
	}
	delete(y.engines, name)
	return nil
}

func (y *Yard) start(name string, compile func() string) error {
	e := &engine{}
	y.mu.Lock()
	if _, ok := y.engines[name]; ok {
		y.mu.Unlock()
		return errors.New("running")
	}
	y.engines[name] = e
	y.mu.Unlock()
	script := compile()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.script = script
	return nil
}

func (y *Yard) Restart(name string, compile func() string) error {
	y.mu.Lock()
	e, running := y.engines[name]
	y.mu.Unlock()
	if running && e.text() != "" {
		return nil
	}
	if err := y.stop(name); err != nil && !errors.Is(err, errStopped) {
		return err
	}
	return y.start(name, compile)
}

func (e *engine) text() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.script
}
