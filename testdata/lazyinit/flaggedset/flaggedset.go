// The flag is raised before the members of a set are stored.

package flaggedset

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

type Locales struct {
	started atomic.Bool
	known   sync.Map
}

func (l *Locales) Has(tag string) bool {
	if !l.started.Swap(true) { // want `half-built value`
		for _, name := range strings.Fields(os.Getenv("LOCALES")) {
			l.known.Store(name, struct{}{})
		}
	}
	_, ok := l.known.Load(tag)
	return ok
}
