// Of two callers who pass the flag, only one gets the function to call.

package secondguard

import (
	"database/sql"
	"os"
	"sync"
	"sync/atomic"
)

type Watch struct {
	stopped atomic.Bool
	mu      sync.Mutex
	file    *os.File
}

func (w *Watch) Stop(db *sql.DB) {
	if w.stopped.Load() {
		return
	}
	w.stopped.Store(true)
	w.mu.Lock()
	file := w.file
	w.file = nil
	w.mu.Unlock()
	if file != nil {
		db.Exec("INSERT INTO stops (name) VALUES ($1)", file.Name())
	}
}
