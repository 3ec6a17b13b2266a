// Nothing shows a second process, so the mutex is enough.

package replicamutex

import (
	"database/sql"
	"errors"
	"sync"
)

var mu sync.Mutex

func Moor(db *sql.DB, pier int) error {
	mu.Lock()
	defer mu.Unlock()
	var moored int
	if err := db.QueryRow("SELECT count(*) FROM moorings WHERE pier = ?", pier).Scan(&moored); err != nil {
		return err
	}
	if moored >= 12 {
		return errors.New("full")
	}
	_, err := db.Exec("INSERT INTO moorings (pier) VALUES (?)", pier)
	return err
}

func Sweep(db *sql.DB) error {
	_, err := db.Exec("DELETE FROM tide_notes WHERE stale")
	return err
}
