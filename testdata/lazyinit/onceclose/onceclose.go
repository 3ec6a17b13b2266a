// The Once builds nothing, so a later caller is handed nothing unfinished.

package onceclose

import (
	"os"
	"sync"
)

type Log struct {
	once   sync.Once
	file   *os.File
	closed bool
}

func (l *Log) Close() (err error) {
	l.once.Do(func() {
		err = l.file.Close()
		l.file, l.closed = nil, true
	})
	return err
}
