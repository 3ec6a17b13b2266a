package main

import (
	"net/http"
	"sync"
	"sync/atomic"

	"go.uber.org/fx"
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

func newLocking() *locking { return new(locking) }

func newSafeDesk(l *locking) *safeDesk { return &safeDesk{guard: l} }

func newOpenDesk() *openDesk { return &openDesk{guard: new(lax)} }

func route(safe *safeDesk, open *openDesk) {
	http.Handle("/safe", safe)
	http.Handle("/open", open)
}

var desks = fx.Module("desks", fx.Provide(newSafeDesk, newOpenDesk))

func main() { fx.New(desks, fx.Provide(newLocking), fx.Invoke(route)).Run() }
