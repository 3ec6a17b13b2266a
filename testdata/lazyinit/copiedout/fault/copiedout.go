// The record counts as fresh before the fetch has filled it, and a hit copies it.
package copiedout

import (
	"os"
	"sync"
)

type Release struct{ Notes []byte }

type Releases struct {
	mu     sync.Mutex
	latest *Release
}

func (r *Releases) Latest() *Release {
	r.mu.Lock()
	if r.latest != nil {
		copied := *r.latest
		r.mu.Unlock()
		return &copied
	}
	release := &Release{}
	r.latest = release // want "half-built"
	r.mu.Unlock()
	release.Notes, _ = os.ReadFile("NOTES")
	return release
}
