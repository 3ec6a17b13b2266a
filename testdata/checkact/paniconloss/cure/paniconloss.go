package paniconloss

import (
	"database/sql"
	"errors"
)

var errShipped = errors.New("the parcel has been shipped")

// must passes an error on by a panic, which the server's middleware turns into an answer.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func Ship(db *sql.DB, id int) error {
	var state string
	must(db.QueryRow("SELECT state FROM parcels WHERE id = $1", id).Scan(&state))
	if state != "packed" {
		return errShipped
	}
	result, err := db.Exec("UPDATE parcels SET state = 'shipped' WHERE id = $1 AND state = 'packed'", id)
	must(err)
	if n, _ := result.RowsAffected(); n == 0 {
		must(errShipped)
	}
	return nil
}
