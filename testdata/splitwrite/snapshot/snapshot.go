// A transaction that only reads has nothing to roll back.

package snapshot

import "database/sql"

func Report(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var n int
	if err := tx.QueryRow("SELECT count(*) FROM orders").Scan(&n); err != nil {
		return err
	}
	if _, err := db.Exec("INSERT INTO reports (orders) VALUES (?)", n); err != nil {
		return err
	}
	return tx.Commit()
}
