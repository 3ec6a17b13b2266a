// Every caller passes the entry's Once.

package unlockedfill

import "sync"

type theme struct {
	once sync.Once
	css  string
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
		t.byName[name] = th
	}
	t.mu.Unlock()
	th.once.Do(func() { th.css = compile(name) })
	return th.css
}
