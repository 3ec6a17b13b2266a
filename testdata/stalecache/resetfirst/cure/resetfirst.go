// One section does both.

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
	t.text = text
	t.mu.Unlock()
}
