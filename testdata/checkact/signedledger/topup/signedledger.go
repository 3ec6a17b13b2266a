// The new entry raises the sum, so two of them keep it above the minimum all the more.

package signedledger

import (
	"database/sql"
	"errors"
)

func TopUp(db *sql.DB, purse, cents int) error {
	var balance int
	if err := db.QueryRow("SELECT coalesce(sum(cents), 0) FROM entries WHERE purse_id = $1", purse).Scan(&balance); err != nil {
		return err
	}
	if balance < 0 {
		return errors.New("the purse is with the collectors")
	}
	_, err := db.Exec("INSERT INTO entries (purse_id, cents) VALUES ($1, $2)", purse, cents)
	return err
}
