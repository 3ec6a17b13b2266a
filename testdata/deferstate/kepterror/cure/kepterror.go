// The probe looks at the error too.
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
	defer func() { m.loaded, m.problem = true, err }()
	_, err = os.Stat(path)
	return err
}

func (m *Model) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.loaded || m.problem != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
