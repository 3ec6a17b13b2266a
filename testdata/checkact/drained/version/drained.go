// Each UPDATE repeats what was read, and its count is tested.

package drained

import (
	"database/sql"
	"errors"
)

var errChanged = errors.New("try again")

func PayOut(db *sql.DB, jar int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var tips int
	if err := tx.QueryRow("SELECT tips FROM jars WHERE id = $1", jar).Scan(&tips); err != nil {
		return err
	}
	if _, err := tx.Exec("INSERT INTO payouts (jar_id, cents) VALUES ($1, $2)", jar, tips); err != nil {
		return err
	}
	res, err := tx.Exec("UPDATE jars SET tips = 0 WHERE id = $1 AND tips = $2", jar, tips)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errChanged)
	}
	return tx.Commit()
}

func Apply(db *sql.DB, card, price int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var balance int
	if err := tx.QueryRow("SELECT balance FROM cards WHERE id = $1", card).Scan(&balance); err != nil {
		return err
	}
	covered := min(balance, price)
	res, err := tx.Exec("UPDATE cards SET balance = balance - $1 WHERE id = $2 AND balance >= $1", covered, card)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errChanged)
	}
	return tx.Commit()
}
