package main

import (
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/samber/do"
)

type guard interface{ do(func()) }

type (
	locking struct{ mu sync.Mutex }
	lax     struct{}
)

func (l *locking) do(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f()
}

func (*lax) do(f func()) { f() }

// Only the wiring tells which guard each desk has.
type (
	safeDesk struct {
		guard guard
		taken atomic.Int64
	}
	openDesk struct {
		guard guard
		taken atomic.Int64
	}
)

func (d *safeDesk) ServeHTTP(http.ResponseWriter, *http.Request) {
	d.guard.do(func() {
		if d.taken.Load() < 10 {
			d.taken.Add(1)
		}
	})
}

func (d *openDesk) ServeHTTP(http.ResponseWriter, *http.Request) {
	d.guard.do(func() {
		if d.taken.Load() < 10 {
			d.taken.Add(1) // want `checkact: .*limit exceeded`
		}
	})
}

func main() {
	i := do.New()
	do.ProvideValue(i, new(locking))
	do.Provide(i, func(i *do.Injector) (*safeDesk, error) { return &safeDesk{guard: do.MustInvoke[*locking](i)}, nil })
	do.Provide(i, func(*do.Injector) (*openDesk, error) { return &openDesk{guard: new(lax)}, nil })
	http.Handle("/safe", do.MustInvoke[*safeDesk](i))
	http.Handle("/open", do.MustInvoke[*openDesk](i))
}
