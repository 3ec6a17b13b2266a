// The function has no error to return, and gives up by leaving early. Later callers skip the load.

package nothingreturned

import (
	"database/sql"
	"sync"
)

type Routes struct {
	mu   sync.Mutex
	have bool
	best string
}

func (r *Routes) Restore(db *sql.DB) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.have {
		return
	}
	defer func() { r.have = true }() // want "sets Routes.have"
	if db.Ping() != nil {
		return
	}
	_ = db.QueryRow("SELECT name FROM routes").Scan(&r.best)
}
