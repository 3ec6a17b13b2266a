// Package metrics serves counters, to those who may see them.
package metrics

import (
	"os"
	"strings"
	"sync"
)

var (
	mu      sync.Mutex
	viewers map[string]bool
)

func reload() bool {
	text, _ := os.ReadFile("viewers")
	mu.Lock()
	viewers = map[string]bool{} // want "is emptied here"
	mu.Unlock()
	for _, viewer := range strings.Fields(string(text)) {
		mu.Lock()
		viewers[viewer] = true
		mu.Unlock()
	}
	return true
}

func isViewer(name string) bool {
	mu.Lock()
	defer mu.Unlock()
	return viewers[name]
}

func Admits(name string) bool { return reload() && isViewer(name) }
