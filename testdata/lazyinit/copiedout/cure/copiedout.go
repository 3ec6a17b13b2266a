// The record is cached once it is filled.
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
	defer r.mu.Unlock()
	release := &Release{}
	release.Notes, _ = os.ReadFile("NOTES")
	r.latest = release
	return release
}
