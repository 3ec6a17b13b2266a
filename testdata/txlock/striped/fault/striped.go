// A striped mutex is locked on a transaction that a caller owns, under READ COMMITTED.

package striped

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"github.com/jmoiron/sqlx"
)

var stripes [16]sync.Mutex

func bid(tx *sqlx.Tx, lot, cents int) error {
	mu := &stripes[lot%len(stripes)]
	mu.Lock() // want "txlock.*limit exceeded"
	defer mu.Unlock()
	var best int
	if err := tx.Get(&best, "SELECT best FROM lots WHERE id = ?", lot); err != nil {
		return err
	}
	if cents <= best {
		return errors.New("too low")
	}
	_, err := tx.Exec("UPDATE lots SET best = ? WHERE id = ?", cents, lot)
	return err
}

func Bid(ctx context.Context, db *sqlx.DB, lot, cents int) error {
	tx := db.MustBeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	defer tx.Rollback()
	if err := bid(tx, lot, cents); err != nil {
		return err
	}
	return tx.Commit()
}
