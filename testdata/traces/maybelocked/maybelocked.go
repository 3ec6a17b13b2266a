// A lock that is held on some paths differs from one that is held on all.

package maybelocked

import (
	"database/sql"
	"sync"
)

var always, sometimes sync.Mutex

func Clear(db *sql.DB, careful bool) {
	always.Lock()
	if careful {
		sometimes.Lock()
		defer sometimes.Unlock()
	}
	db.Exec("DELETE FROM drafts")
	always.Unlock()
	db.Exec("DELETE FROM notes")
}
