// Package url takes its level from a URL that another package puts together.
package url

import (
	"database/sql"
	"errors"

	"racevet.test/fixtures/libraries/isolation/url/config"
)

func Open(host string) (*sql.DB, error) { return sql.Open("pgx", config.URL(host)) }

func Book(db *sql.DB, ferry int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := book(tx, ferry); err != nil {
		return err
	}
	return tx.Commit()
}

func book(tx *sql.Tx, ferry int) error {
	var taken int
	if err := tx.QueryRow("SELECT count(*) FROM berths WHERE ferry = ?", ferry).Scan(&taken); err != nil || taken >= 40 {
		return errors.Join(err, errors.New("full"))
	}
	_, err := tx.Exec("INSERT INTO berths (ferry) VALUES (?)", ferry)
	return err
}
