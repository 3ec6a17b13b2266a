// The row that is revised is named by a random value, which no rival knows.

package randomrow

import (
	"crypto/rand"
	"database/sql"
)

func Price(db *sql.DB, fee int) error {
	code := rand.Text()
	if _, err := db.Exec("INSERT INTO orders (code) VALUES (?)", code); err != nil {
		return err
	}
	var total int
	if err := db.QueryRow("SELECT total FROM orders WHERE code = ?", code).Scan(&total); err != nil {
		return err
	}
	if _, err := db.Exec("UPDATE orders SET total = ? WHERE code = ?", total+fee, code); err != nil {
		return err
	}
	return nil
}
