// Both go through a transaction.

package lastinsertid

import "github.com/jmoiron/sqlx"

func Plan(db *sqlx.DB, name, city string) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	res, err := tx.Exec("INSERT INTO trips (name) VALUES (?)", name)
	if err != nil {
		return err
	}
	id, err := res.LastInsertId()
	if err != nil {
		return err
	}
	if _, err := tx.Exec("INSERT INTO stops (trip_id, city) VALUES (?, ?)", id, city); err != nil {
		return err
	}
	return tx.Commit()
}
