// The row that is revised is the caller's own insert.

package owninsert

import "database/sql"

func Price(db *sql.DB, fee int) error {
	result, err := db.Exec("INSERT INTO quotes (total) VALUES (DEFAULT)")
	if err != nil {
		return err
	}
	id, _ := result.LastInsertId()
	var total int
	if err := db.QueryRow("SELECT total FROM quotes WHERE id = ?", id).Scan(&total); err != nil {
		return err
	}
	if _, err := db.Exec("UPDATE quotes SET total = ? WHERE id = ?", total+fee, id); err != nil {
		return err
	}
	return nil
}
