// The rollback gives the slot back.

package rolledback

import (
	"database/sql"
	"errors"
)

func Rent(db *sql.DB, dock int, unlock func() error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	res, err := tx.Exec("UPDATE docks SET bikes = bikes - 1 WHERE id = ? AND bikes > 0", dock)
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return errors.New("no bike")
	}
	if err := unlock(); err != nil {
		return err
	}
	return tx.Commit()
}

func Return(db *sql.DB, dock int) error {
	_, err := db.Exec("UPDATE docks SET bikes = bikes + 1 WHERE id = ?", dock)
	return err
}
