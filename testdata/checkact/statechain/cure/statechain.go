// The UPDATE repeats the state that was read.

package statechain

import (
	"database/sql"
	"errors"
)

var errMove = errors.New("the parcel cannot go there")

func Move(db *sql.DB, id int, to string) error {
	var from string
	if err := db.QueryRow("SELECT state FROM parcels WHERE id = $1", id).Scan(&from); err != nil {
		return err
	}
	allowed := false
	if from == "packed" {
		allowed = to == "sent" || to == "withdrawn"
	} else if from == "sent" {
		allowed = to == "delivered" || to == "lost"
	}
	if !allowed {
		return errMove
	}
	res, err := db.Exec("UPDATE parcels SET state = $1 WHERE id = $2 AND state = $3", to, id, from)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errMove)
	}
	return nil
}
