// A transaction has its statements, its commit and a deferred rollback.

package transaction

import (
	"database/sql"
	"errors"
)

func Move(db *sql.DB, from, to, amount int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var funds int
	if err := tx.QueryRow("SELECT funds FROM purses WHERE id = ? FOR UPDATE", from).Scan(&funds); err != nil {
		return err
	}
	if funds < amount {
		return errors.New("too little")
	}
	tx.Exec("UPDATE purses SET funds = funds - ? WHERE id = ?", amount, from)
	db.Exec("UPDATE purses SET funds = funds + ? WHERE id = ?", amount, to)
	return tx.Commit()
}
