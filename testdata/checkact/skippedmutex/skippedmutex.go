// The request chooses whether the mutex is taken.

package skippedmutex

import (
	"errors"
	"sync"

	"github.com/jmoiron/sqlx"
)

var (
	errFull = errors.New("full")
	mu      sync.Mutex
)

func Park(db *sqlx.DB, lot int, careful bool) error {
	if careful {
		mu.Lock()
		defer mu.Unlock()
	}
	var n int
	if db.Get(&n, "SELECT count(*) FROM cars WHERE lot = $1", lot) != nil || n >= 100 {
		return errFull
	}
	_, err := db.Exec("INSERT INTO cars (lot) VALUES ($1)", lot) // want "limit exceeded"
	return err
}
