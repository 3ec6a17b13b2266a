// The file is replaced whenever one is there, so that test is no "not built yet".

package replacedanyway

import (
	"os"
	"sync"
)

type Log struct {
	mu   sync.Mutex
	file *os.File
}

func (l *Log) Rotate() {
	if l.file != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.file != nil {
			l.file, _ = os.Create("log")
		}
	}
}
