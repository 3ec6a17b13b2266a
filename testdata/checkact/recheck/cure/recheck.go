// After the row lock, another filter asks again, and sees the rival's write.

package recheck

import (
	"database/sql"
	"errors"
)

var errGone = errors.New("already collected")

func Collect(db *sql.DB, prize, member int) error {
	var worth int
	if err := db.QueryRow("SELECT worth FROM prizes WHERE id = $1 AND state = 'open'", prize).Scan(&worth); err != nil {
		return err
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("SELECT 1 FROM prizes WHERE id = $1 FOR UPDATE", prize); err != nil {
		return err
	}
	var collected int
	if err := tx.QueryRow("SELECT count(*) FROM prizes WHERE id = $1 AND state = 'collected'", prize).Scan(&collected); err != nil {
		return err
	}
	if collected > 0 {
		return errGone
	}
	if _, err := tx.Exec("UPDATE prizes SET state = 'collected' WHERE id = $1 AND state = 'open'", prize); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE members SET stars = stars + $1 WHERE id = $2", worth, member); err != nil {
		return err
	}
	return tx.Commit()
}
