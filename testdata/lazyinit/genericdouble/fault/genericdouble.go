// The fast path of a generic holder reads a plain field.

package genericdouble

import (
	"net/http"
	"sync"
	"time"
)

type lazy[T any] struct {
	mu    sync.Mutex
	value *T
	build func() *T
}

func (l *lazy[T]) get() *T {
	if l.value != nil { // want "half-built"
		return l.value
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.value == nil {
		l.value = l.build()
	}
	return l.value
}

var client = lazy[http.Client]{build: func() *http.Client { return &http.Client{Timeout: time.Second} }}

func Client() *http.Client { return client.get() }
