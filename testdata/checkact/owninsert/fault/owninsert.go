// The row that is revised is one that others can see.

package owninsert

import "database/sql"

func Price(db *sql.DB, id, fee int) error {
	var total int
	if err := db.QueryRow("SELECT total FROM quotes WHERE id = ?", id).Scan(&total); err != nil {
		return err
	}
	if _, err := db.Exec("UPDATE quotes SET total = ? WHERE id = ?", total+fee, id); err != nil { // want `lost update`
		return err
	}
	return nil
}
