// The reset comes before the write, and a reader refills the cache in between.

package resetfirst

import (
	"strings"
	"sync"
)

type Title struct {
	mu    sync.Mutex
	text  string
	upper string
}

func (t *Title) Upper() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.upper == "" {
		t.upper = strings.ToUpper(t.text)
	}
	return t.upper
}

func (t *Title) Set(text string) {
	t.mu.Lock()
	t.upper = ""
	t.mu.Unlock()
	t.mu.Lock()
	t.text = text // want "stale value"
	t.mu.Unlock()
}
