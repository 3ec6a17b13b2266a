// The connection's options make every transaction serializable.

package sessionlevel

import (
	"database/sql"
	"errors"
)

func Open(host string) (*sql.DB, error) { return sql.Open("mysql", host+"/ferries?transaction_isolation='SERIALIZABLE'") }

func Book(db *sql.DB, ferry int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var taken int
	if err := tx.QueryRow("SELECT count(*) FROM berths WHERE ferry = ?", ferry).Scan(&taken); err != nil {
		return err
	}
	if taken >= 40 {
		return errors.New("full")
	}
	if _, err := tx.Exec("INSERT INTO berths (ferry) VALUES (?)", ferry); err != nil {
		return err
	}
	return tx.Commit()
}
