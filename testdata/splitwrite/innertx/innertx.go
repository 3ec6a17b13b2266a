// The write has a transaction of its own, on purpose, inside the other.

package innertx

import "database/sql"

func Pay(db *sql.DB, id int64) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("UPDATE bills SET note = '' WHERE id = $1", id); err != nil {
		return err
	}
	inner, err := db.Begin()
	if err != nil {
		return err
	}
	defer inner.Rollback()
	if _, err := inner.Exec("INSERT INTO attempts (at) VALUES (now())"); err != nil {
		return err
	}
	if err := inner.Commit(); err != nil {
		return err
	}
	return tx.Commit()
}
