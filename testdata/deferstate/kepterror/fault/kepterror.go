// The error is kept, and the probe looks only at the flag.
package kepterror

import (
	"net/http"
	"os"
	"sync"
)

type Model struct {
	mu      sync.Mutex
	loaded  bool
	problem error
}

func (m *Model) Load(path string) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer func() { m.loaded, m.problem = true, err }() // want "deferstate"
	_, err = os.Stat(path)
	return err
}

func (m *Model) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.loaded {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
