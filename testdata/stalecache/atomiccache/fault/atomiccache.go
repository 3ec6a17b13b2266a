// The cache is an atomic pointer.

package atomiccache

import (
	"strings"
	"sync"
	"sync/atomic"
)

type Roster struct {
	mu    sync.Mutex
	names []string
	line  atomic.Pointer[string]
}

func (r *Roster) Line() string {
	if line := r.line.Load(); line != nil {
		return *line
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	line := strings.Join(r.names, ", ")
	r.line.Store(&line)
	return line
}

func (r *Roster) Add(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = append(r.names, name) // want "stale value"
}
