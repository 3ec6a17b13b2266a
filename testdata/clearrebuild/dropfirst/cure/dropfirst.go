// The old list serves until the new one is loaded.
package dropfirst

import (
	"os"
	"slices"
	"strings"
	"sync"
)

type Blocklist struct {
	mu    sync.RWMutex
	hosts []string
}

func (b *Blocklist) Reload(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hosts = strings.Fields(string(text))
	return nil
}

func (b *Blocklist) Blocks(host string) bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.Contains(b.hosts, host)
}
