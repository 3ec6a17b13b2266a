// Every reader does.

package oncebypass

import "sync"

type Types struct {
	once  sync.Once
	byExt map[string]string
}

func (t *Types) load() {
	t.byExt = map[string]string{}
	t.byExt[".go"] = "text/x-go"
	t.byExt[".md"] = "text/markdown"
}

func (t *Types) Of(ext string) string {
	t.once.Do(t.load)
	return t.byExt[ext]
}
