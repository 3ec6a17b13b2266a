// After the row lock, the check is made again by another filter, which sees the rival's write.

package recheck

import (
	"database/sql"
	"errors"
)

func Seat(db *sql.DB, table, guest int) error {
	var waiting int
	const seated = "SELECT count(*) FROM guests WHERE table_id = $1 AND state = 'seated'"
	if err := db.QueryRow(seated, table).Scan(&waiting); err != nil {
		return err
	}
	if waiting >= 8 {
		return errors.New("full")
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("SELECT 1 FROM tables WHERE id = $1 FOR UPDATE", table); err != nil {
		return err
	}
	if err := tx.QueryRow(seated+" AND id <> $2", table, guest).Scan(&waiting); err != nil {
		return err
	}
	if waiting >= 8 {
		return errors.New("full")
	}
	if _, err := tx.Exec("UPDATE guests SET state = 'seated', table_id = $1 WHERE id = $2 AND state = 'waiting'", table, guest); err != nil {
		return err
	}
	return tx.Commit()
}
