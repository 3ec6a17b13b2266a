// Package lent is lent its transactions by code that is out of sight, on connections that it has made serializable.
package lent

import (
	"database/sql"
	"errors"
)

func Params() map[string]string { return map[string]string{"transaction_isolation": "'SERIALIZABLE'"} }

func Book(inTx func(func(*sql.Tx) error) error, ferry int) error {
	return inTx(func(tx *sql.Tx) error { return book(tx, ferry) })
}

func book(tx *sql.Tx, ferry int) error {
	var taken int
	if err := tx.QueryRow("SELECT count(*) FROM berths WHERE ferry = ?", ferry).Scan(&taken); err != nil || taken >= 40 {
		return errors.Join(err, errors.New("full"))
	}
	_, err := tx.Exec("INSERT INTO berths (ferry) VALUES (?)", ferry)
	return err
}
