// The trip's id feeds its first stop.

package lastinsertid

import "github.com/jmoiron/sqlx"

func Plan(db *sqlx.DB, name, city string) error {
	res, err := db.Exec("INSERT INTO trips (name) VALUES (?)", name)
	if err != nil {
		return err
	}
	id, err := res.LastInsertId()
	if err != nil {
		return err
	}
	_, err = db.Exec("INSERT INTO stops (trip_id, city) VALUES (?, ?)", id, city) // want `the new row stays without it \(orphan\)`
	return err
}
