// A flag admits one run at a time, however much work lies between it and the write.

package busyflag

import (
	"database/sql"
	"errors"
	"sync"
)

var (
	mu   sync.Mutex
	busy bool
)

func start() error {
	mu.Lock()
	defer mu.Unlock()
	if busy {
		return errors.New("already running")
	}
	busy = true
	return nil
}

func stop() {
	mu.Lock()
	defer mu.Unlock()
	busy = false
}

func Sync(db *sql.DB, id int) error {
	if err := start(); err != nil {
		return err
	}
	defer stop()
	var failures int
	if err := db.QueryRow("SELECT failures FROM remotes WHERE id = $1", id).Scan(&failures); err != nil {
		return err
	}
	for range [8]int{} {
		for range [8]int{} {
			for range [8]int{} {
				db.Exec("DELETE FROM uploads WHERE remote_id = $1", id)
			}
		}
	}
	_, err := db.Exec("UPDATE remotes SET failures = $1 WHERE id = $2", failures+1, id)
	return err
}
