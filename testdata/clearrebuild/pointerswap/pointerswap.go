// A connection that is dropped and dialled again is no container, and nil says that it is down.

package pointerswap

import (
	"os"
	"sync"
)

type Link struct {
	mu   sync.Mutex
	file *os.File
}

func (l *Link) set(file *os.File) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.file = file
}

func (l *Link) Reopen() {
	l.mu.Lock()
	l.file = nil
	l.mu.Unlock()
	file, _ := os.Open("data")
	l.set(file)
}

func (l *Link) IsUp() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.file != nil
}
