// A deferred guard on the named result covers both.

package sqlcounter

import (
	"database/sql"
	"errors"
)

func adjust(db *sql.DB, org, by int) error {
	_, err := db.Exec("UPDATE credits SET used = used + ? WHERE org = ?", by, org)
	return err
}

func Send(db *sql.DB, org, n int, compose, deliver func() error) (err error) {
	if err := adjust(db, org, n); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, adjust(db, org, -n))
		}
	}()
	if err := compose(); err != nil {
		return err
	}
	if err := deliver(); err != nil {
		return err
	}
	return nil
}
