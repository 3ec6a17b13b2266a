// A connection that ends removes its own entry, and must leave its successor's.

package ownentry

import "sync"

type Conn struct{ Peer string }

var (
	mu    sync.RWMutex
	conns = map[string]*Conn{}
)

func Join(id string, conn *Conn) {
	mu.Lock()
	defer mu.Unlock()
	conns[id] = conn
}

func Leave(id string, mine *Conn) {
	mu.RLock()
	current, ok := conns[id]
	mu.RUnlock()
	if ok && current == mine {
		mu.Lock()
		defer mu.Unlock()
		delete(conns, id) // want "lost update"
	}
}

func LeaveSafely(id string, mine *Conn) {
	mu.RLock()
	current := conns[id]
	mu.RUnlock()
	if current != mine {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	if conns[id] == mine {
		delete(conns, id)
	}
}
