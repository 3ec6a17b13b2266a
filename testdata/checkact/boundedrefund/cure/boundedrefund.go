// The sale's row is locked.

package boundedrefund

import (
	"database/sql"
	"errors"
)

var errRefund = errors.New("cannot refund")

func Refund(db *sql.DB, sale, till int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var state string
	var cents int
	if err := tx.QueryRow("SELECT state, cents FROM sales WHERE id = $1 FOR UPDATE", sale).Scan(&state, &cents); err != nil {
		return err
	}
	if state != "paid" {
		return errRefund
	}
	res, err := tx.Exec("UPDATE tills SET cents = cents - $1 WHERE id = $2 AND cents >= $1", cents, till)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errRefund)
	}
	if _, err := tx.Exec("UPDATE sales SET state = 'refunded' WHERE id = $1", sale); err != nil {
		return err
	}
	return tx.Commit()
}
