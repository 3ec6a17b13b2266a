// Only rebuilders take the mutex that spans the refill.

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
	clear(f.on) // want "clearrebuild"
	f.mu.Unlock()
	for _, name := range names {
		f.mu.Lock()
		f.on[name] = true
		f.mu.Unlock()
	}
}

func (f *Flags) On(name string) bool {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.on[name]
}
