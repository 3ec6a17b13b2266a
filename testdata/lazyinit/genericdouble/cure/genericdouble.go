// The field is read under the lock.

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
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.value == nil {
		l.value = l.build()
	}
	return l.value
}

var client = lazy[http.Client]{build: func() *http.Client { return &http.Client{Timeout: time.Second} }}

func Client() *http.Client { return client.get() }
