// The row count decides who is paid.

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
	if err := oneRow(db.Exec("UPDATE claims SET state = 'paid' WHERE id = ? AND state = 'open'", id)); err != nil {
		return err
	}
	return bank.Send(iban)
}

func oneRow(res sql.Result, err error) error {
	if err != nil {
		return err
	}
	n, err := res.RowsAffected()
	if err != nil {
		return err
	}
	if n != 1 {
		return errors.New("lost the race")
	}
	return nil
}
