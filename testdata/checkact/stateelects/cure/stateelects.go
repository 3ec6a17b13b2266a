// Whoever moves the state from "idle" under the mutex is the only one to import.

package stateelects

import (
	"database/sql"
	"errors"
	"sync"
)

type Importer struct {
	db    *sql.DB
	mu    sync.Mutex
	state string
}

func (im *Importer) Import(isbn string) error {
	im.mu.Lock()
	if im.state != "idle" {
		im.mu.Unlock()
		return errors.New("busy")
	}
	im.state = "running"
	im.mu.Unlock()
	defer im.rest()

	var known bool
	if err := im.db.QueryRow("SELECT EXISTS (SELECT 1 FROM titles WHERE isbn = $1)", isbn).Scan(&known); err != nil {
		return err
	}
	if known {
		return nil
	}
	_, err := im.db.Exec("INSERT INTO titles (isbn) VALUES ($1)", isbn)
	return err
}

func (im *Importer) rest() {
	im.mu.Lock()
	defer im.mu.Unlock()
	im.state = "idle"
}
