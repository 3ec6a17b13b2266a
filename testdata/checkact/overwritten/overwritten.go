// The write lets the next caller in as it did this one, so a serial order ends the same.

package overwritten

import (
	"database/sql"
	"errors"
	"sync/atomic"
)

type Board struct{ open atomic.Bool }

func (b *Board) KeepOpen(db *sql.DB) error {
	if !b.open.Load() {
		return errors.New("closed")
	}
	b.open.Store(true)
	_, err := db.Exec("INSERT INTO visits (at) VALUES (now())")
	return err
}
