// A balance and its entry, or the two sides of a transfer, are one fault, which splitwrite reports.

package ledger

import (
	"database/sql"
	"errors"
)

func Spend(db *sql.DB, user, cents int) error {
	res, err := db.Exec("UPDATE wallets SET cents = cents - ? WHERE id = ? AND cents >= ?", cents, user, cents)
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return errors.New("too little")
	}
	_, err = db.Exec("INSERT INTO entries (cents) VALUES (?)", cents)
	return err
}

func Pour(db *sql.DB, from, to, litres int) error {
	res, err := db.Exec("UPDATE tanks SET litres = litres - ? WHERE id = ? AND litres >= ?", litres, from, litres)
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return errors.New("too little")
	}
	_, err = db.Exec("UPDATE tanks SET litres = litres + ? WHERE id = ?", litres, to)
	return err
}
