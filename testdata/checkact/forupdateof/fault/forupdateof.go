// FOR UPDATE OF locks the holder's row, and the balance is the card's.

package forupdateof

import (
	"database/sql"
	"errors"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Pay(db *sql.DB, card, holder, price int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	const load = "SELECT c.credit FROM cards c JOIN holders h ON h.id = $2 WHERE c.id = $1 FOR UPDATE OF h"
	var credit int
	if err := tx.QueryRow(load, card, holder).Scan(&credit); err != nil {
		return err
	}
	if credit < price {
		return errors.New("declined")
	}
	if _, err := tx.Exec("UPDATE cards SET credit = credit - $1 WHERE id = $2", price, card); err != nil { // want `limit exceeded`
		return err
	}
	return tx.Commit()
}
