// The lock is taken on the transaction's own connection. It cannot come before the begin, so it is not reported as late.

package ownlock

import "github.com/jmoiron/sqlx"

func Draw(db *sqlx.DB, well int) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	tx.MustExec("SELECT GET_LOCK(?, 10)", "wells")
	defer tx.Exec("SELECT RELEASE_LOCK(?)", "wells")
	var left int
	if err := tx.Get(&left, "SELECT litres FROM wells WHERE id = ?", well); err != nil || left < 1 {
		return err
	}
	tx.MustExec("UPDATE wells SET litres = litres - 1 WHERE id = ?", well)
	return tx.Commit()
}
