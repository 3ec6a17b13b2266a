// The flag is lowered again, and the caller does not come for its neighbour, so it is a state and no ready flag.

package busyflag

import (
	"log"
	"sync/atomic"
)

type Line struct {
	busy atomic.Bool
	peer atomic.Value
}

func (l *Line) Dial(name string) {
	if !l.busy.Load() {
		l.busy.Store(true)
		l.peer.Store(name)
	}
	log.Print(l.peer.Load() != nil)
}

func (l *Line) HangUp() { l.busy.Store(false) }
