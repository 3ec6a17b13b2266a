// The caller names the row that is revised.

package randomrow

import "database/sql"

func Price(db *sql.DB, code string, fee int) error {
	var total int
	if err := db.QueryRow("SELECT total FROM orders WHERE code = ?", code).Scan(&total); err != nil {
		return err
	}
	if _, err := db.Exec("UPDATE orders SET total = ? WHERE code = ?", total+fee, code); err != nil { // want `lost update`
		return err
	}
	return nil
}
