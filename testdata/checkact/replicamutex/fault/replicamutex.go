// A distributed lock elsewhere shows that there are replicas, each with a mutex of its own.

package replicamutex

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	"github.com/bsm/redislock"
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
	_, err := db.Exec("INSERT INTO moorings (pier) VALUES (?)", pier) // want `has replicas \(limit exceeded\)`
	return err
}

func Sweep(ctx context.Context, db *sql.DB, locks *redislock.Client) error {
	lock, err := locks.Obtain(ctx, "sweep", time.Minute, nil)
	if err != nil {
		return err
	}
	defer lock.Release(ctx)
	_, err = db.Exec("DELETE FROM tide_notes WHERE stale")
	return err
}
