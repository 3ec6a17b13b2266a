// Package versioned prepares an update that tests the version which it was loaded with, on a pool or in a transaction.
package versioned

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

type Chart struct {
	ID      int `db:"id"`
	Version int `db:"version"`
}

type preparer interface {
	PrepareNamed(string) (*sqlx.NamedStmt, error)
}

func revise(db *sqlx.DB, tx *sqlx.Tx, chart *Chart, update string) error {
	var on preparer = db
	if tx != nil {
		on = tx
	}
	stmt, err := on.PrepareNamed(update)
	if err != nil {
		return err
	}
	chart.Version++
	result, err := stmt.Exec(chart)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errors.New("changed since")
	}
	return nil
}

func Revise(db *sqlx.DB, tx *sqlx.Tx, id int) error {
	var chart Chart
	if err := db.Get(&chart, "SELECT id, version FROM charts WHERE id = $1", id); err != nil {
		return err
	}
	return revise(db, tx, &chart, "UPDATE charts SET version = :version WHERE id = :id AND version = :version - 1")
}

func ReviseBlindly(db *sqlx.DB, tx *sqlx.Tx, id int) error {
	var chart Chart
	if err := db.Get(&chart, "SELECT id, version FROM sketches WHERE id = $1", id); err != nil {
		return err
	}
	return revise(db, tx, &chart, "UPDATE sketches SET version = :version WHERE id = :id") // want `checkact: .*lost update`
}
