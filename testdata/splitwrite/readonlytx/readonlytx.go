// The transaction is used, and only for reading, so its rollback was not meant to undo the write.

package readonlytx

import "database/sql"

func Export(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := db.Exec("INSERT INTO exports (at) VALUES (now())"); err != nil {
		return err
	}

	var n int
	if err := tx.QueryRow("SELECT count(*) FROM orders").Scan(&n); err != nil {
		return err
	}
	return tx.Commit()
}
