// The update is conditional, but the loser is paid as well.

package countignored

import (
	"database/sql"
	"errors"
)

type Bank interface{ Send(iban string) error }

func Refund(db *sql.DB, bank Bank, id int) error {
	var state, iban string
	if err := db.QueryRow("SELECT state, iban FROM claims WHERE id = ?", id).Scan(&state, &iban); err != nil {
		return err
	}
	if state != "open" {
		return errors.New("settled")
	}
	if _, err := db.Exec("UPDATE claims SET state = 'paid' WHERE id = ? AND state = 'open'", id); err != nil { // want "used twice"
		return err
	}
	return bank.Send(iban)
}
