// One caller sends a parcel while another withdraws it, and both are told that they have.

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
	_, err := db.Exec("UPDATE parcels SET state = $1 WHERE id = $2", to, id) // want "used twice"
	return err
}
