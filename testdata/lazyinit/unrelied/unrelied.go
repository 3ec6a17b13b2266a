// A caller who finds the entry in place never looks into it.

package unrelied

import (
	"os"
	"sync"
	"sync/atomic"
)

type visit struct{ Note atomic.Value }

type Log struct{ seen sync.Map }

func (l *Log) Enter(name string) {
	v := &visit{}
	if _, loaded := l.seen.LoadOrStore(name, v); !loaded {
		v.Note.Store(os.Getenv(name))
	}
}
