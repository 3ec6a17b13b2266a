// The readers' lock spans it.

package rebuildermutex

import "sync"

type Flags struct {
	reload sync.Mutex
	mu     sync.RWMutex
	on     map[string]bool
}

func (f *Flags) Reload(names []string) {
	f.reload.Lock()
	defer f.reload.Unlock()
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(f.on)
	for _, name := range names {
		f.on[name] = true
	}
}

func (f *Flags) On(name string) bool {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.on[name]
}
