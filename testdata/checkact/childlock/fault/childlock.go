// The lock is keyed by the invoice, and two invoices of one customer draw on one credit.

package childlock

import (
	"database/sql"
	"errors"
)

func Settle(db *sql.DB, invoice int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var customer, due, credit int
	if err := tx.QueryRow("SELECT customer_id, due FROM invoices WHERE id = $1", invoice).Scan(&customer, &due); err != nil {
		return err
	}
	if _, err := tx.Exec("SELECT pg_advisory_xact_lock($1)", invoice); err != nil {
		return err
	}
	if err := tx.QueryRow("SELECT credit FROM customers WHERE id = $1", customer).Scan(&credit); err != nil {
		return err
	}
	if credit < due {
		return errors.New("not enough credit")
	}
	if _, err := tx.Exec("UPDATE customers SET credit = credit - $1 WHERE id = $2", due, customer); err != nil { // want "per row of invoices.*limit exceeded"
		return err
	}
	return tx.Commit()
}
