// The second entry reverses the first when the order is refused.

package reversal

import (
	"database/sql"
	"errors"
)

func Debit(db *sql.DB, cents int, allowed func() bool) error {
	var id int
	if err := db.QueryRow("INSERT INTO entries (cents) VALUES ($1) RETURNING id", cents).Scan(&id); err != nil {
		return err
	}
	if !allowed() {
		db.Exec("INSERT INTO entries (reverses) VALUES ($1)", id)
		return errors.New("refused")
	}
	return nil
}
