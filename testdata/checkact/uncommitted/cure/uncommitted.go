// The row that is revised is hidden from rivals until its insert commits.

package uncommitted

import "database/sql"

func Price(db *sql.DB, number string, fee int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("INSERT INTO bills (number) VALUES (?)", number); err != nil {
		return err
	}
	var total int
	if err := tx.QueryRow("SELECT total FROM bills WHERE number = ?", number).Scan(&total); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE bills SET total = ? WHERE number = ?", total+fee, number); err != nil {
		return err
	}
	return tx.Commit()
}
