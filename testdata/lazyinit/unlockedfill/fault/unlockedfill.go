// The entry is put in the map under the lock and filled after it.

package unlockedfill

import "sync"

type theme struct {
	css string
}

type Themes struct {
	mu     sync.Mutex
	byName map[string]*theme
}

func (t *Themes) CSS(name string, compile func(string) string) string {
	t.mu.Lock()
	th, ok := t.byName[name]
	if !ok {
		th = &theme{}
		t.byName[name] = th // want "half-built"
	}
	t.mu.Unlock()
	if !ok {
		th.css = compile(name)
	}
	return th.css
}
