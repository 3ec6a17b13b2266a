package etcd

import (
	"context"
	"database/sql"

	"go.etcd.io/etcd/client/v3/concurrency"
)

func Unheeded(ctx context.Context, session *concurrency.Session, db *sql.DB) error {
	mutex := concurrency.NewMutex(session, "/draw")
	mutex.TryLock(ctx) // want `lockowner: .*lock /draw`
	defer mutex.Unlock(ctx)
	_, err := db.Exec("INSERT INTO draws DEFAULT VALUES")
	return err
}

func Heeded(ctx context.Context, session *concurrency.Session, db *sql.DB) error {
	mutex := concurrency.NewMutex(session, "/draw")
	if err := mutex.Lock(ctx); err != nil {
		return err
	}
	defer mutex.Unlock(ctx)
	return draw(db)
}

func AsLocker(session *concurrency.Session, db *sql.DB) error {
	locker := concurrency.NewLocker(session, "/draw")
	locker.Lock()
	defer locker.Unlock()
	return draw(db)
}

func draw(db *sql.DB) error {
	var n int
	if err := db.QueryRow("SELECT count(*) FROM draws").Scan(&n); err != nil || n >= 3 {
		return err
	}
	_, err := db.Exec("INSERT INTO draws DEFAULT VALUES")
	return err
}

type Lottery struct {
	session *concurrency.Session
	db      *sql.DB
}

// Mutexes on one session do not exclude each other.
func (l *Lottery) Draw(ctx context.Context) error {
	mutex := concurrency.NewMutex(l.session, "/prize")
	if err := mutex.Lock(ctx); err != nil {
		return err
	}
	defer mutex.Unlock(ctx)
	var n int
	if err := l.db.QueryRow("SELECT count(*) FROM prizes").Scan(&n); err != nil || n >= 3 {
		return err
	}
	_, err := l.db.Exec("INSERT INTO prizes DEFAULT VALUES") // want `checkact: .*limit exceeded`
	return err
}
