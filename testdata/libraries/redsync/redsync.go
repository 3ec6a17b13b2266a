package redsync

import (
	"context"
	"database/sql"

	"github.com/go-redsync/redsync/v4"
)

func Unheeded(locks *redsync.Redsync, db *sql.DB) error {
	mutex := locks.NewMutex("draw")
	mutex.Lock() // want `lockowner: .*lock draw`
	defer mutex.Unlock()
	return draw(db)
}

func Heeded(ctx context.Context, locks *redsync.Redsync, db *sql.DB) error {
	mutex := locks.NewMutex("draw", redsync.WithTries(3))
	if err := mutex.LockContext(ctx); err != nil {
		return err
	}
	defer mutex.UnlockContext(ctx)
	var n int
	if err := db.QueryRow("SELECT count(*) FROM draws").Scan(&n); err != nil || n >= 3 {
		return err
	}
	return draw(db)
}

func draw(db *sql.DB) error {
	_, err := db.Exec("INSERT INTO draws DEFAULT VALUES")
	return err
}
