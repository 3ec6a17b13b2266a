// The balance is the sum of a ledger, and two withdrawals are both covered by it.

package signedledger

import (
	"database/sql"
	"errors"
)

func Withdraw(db *sql.DB, purse, cents int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var balance int
	if err := tx.QueryRow("SELECT coalesce(sum(cents), 0) FROM entries WHERE purse_id = $1", purse).Scan(&balance); err != nil {
		return err
	}
	if balance < cents {
		return errors.New("not covered")
	}
	if _, err := tx.Exec("INSERT INTO entries (purse_id, cents) VALUES ($1, $2)", purse, -cents); err != nil { // want "limit exceeded"
		return err
	}
	return tx.Commit()
}
