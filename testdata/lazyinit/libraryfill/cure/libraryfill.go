// The salt is filled first.
package libraryfill

import (
	"crypto/rand"
	"io"
	"net/http"
	"sync/atomic"
)

var salt atomic.Pointer[[]byte]

func current() []byte {
	if known := salt.Load(); known != nil {
		return *known
	}
	fresh := make([]byte, 16)
	_, _ = io.ReadFull(rand.Reader, fresh)
	salt.Store(&fresh)
	return fresh
}

func Salt(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(current()) }
