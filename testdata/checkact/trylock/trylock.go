// TryLock turns the second caller away.

package trylock

import (
	"database/sql"
	"errors"
	"sync"
)

var busy sync.Mutex

func Snapshot(db *sql.DB) error {
	if !busy.TryLock() {
		return errors.New("busy")
	}
	defer busy.Unlock()
	var last int
	if err := db.QueryRow("SELECT max(serial) FROM snapshots").Scan(&last); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO snapshots (serial) VALUES (?)", last+1)
	return err
}
