// A negated amount releases the credits, on one failing path of two.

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
	if err := compose(); err != nil {
		return errors.Join(err, adjust(db, org, -n))
	}
	if err := deliver(); err != nil {
		return err // want `without giving back .*\(orphan\)`
	}
	return nil
}
