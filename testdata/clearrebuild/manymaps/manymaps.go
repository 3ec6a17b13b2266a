// One call empties two maps, which is one finding.

package manymaps

import "sync"

type Atlas struct {
	mu            sync.Mutex
	towns, rivers map[string]bool
}

func (a *Atlas) wipe() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.towns, a.rivers = map[string]bool{}, map[string]bool{}
}

func (a *Atlas) Reload(towns, rivers []string) {
	a.wipe() // want "Atlas.towns is emptied"
	for _, town := range towns {
		a.mu.Lock()
		a.towns[town] = true
		a.mu.Unlock()
	}
	for _, river := range rivers {
		a.mu.Lock()
		a.rivers[river] = true
		a.mu.Unlock()
	}
}

func (a *Atlas) Has(name string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.towns[name] || a.rivers[name]
}
