// Each request locks a mutex of its own.

package requestmutex

import (
	"database/sql"
	"errors"
	"net/http"
	"sync"
)

type desk struct {
	mu sync.Mutex
	db *sql.DB
}

func (d *desk) lend(reader string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	var out int
	if err := d.db.QueryRow("SELECT count(*) FROM loans WHERE reader = ?", reader).Scan(&out); err != nil {
		return err
	}
	if out >= 5 {
		return errors.New("too many loans")
	}
	_, err := d.db.Exec("INSERT INTO loans (reader) VALUES (?)", reader) // want "limit exceeded"
	return err
}

func Handler(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		d := &desk{db: db}
		if err := d.lend(r.FormValue("reader")); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
		}
	}
}
