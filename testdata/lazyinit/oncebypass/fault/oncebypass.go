// The builder is in a Once, and one reader does not pass it.

package oncebypass

import "sync"

type Types struct {
	once  sync.Once
	byExt map[string]string
}

func (t *Types) load() {
	t.byExt = map[string]string{} // want "half-built"
	t.byExt[".go"] = "text/x-go"
	t.byExt[".md"] = "text/markdown"
}

func (t *Types) Of(ext string) string {
	if t.byExt == nil {
		t.once.Do(t.load)
	}
	return t.byExt[ext]
}
