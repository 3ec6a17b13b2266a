package statechain

import "database/sql"

const (
	unpaid = iota
	paid
	cancelled
)

// Settle lets a state through that it does not know, and is a chain of states all the same.
func Settle(db *sql.DB, id, to int) error {
	var from int
	if err := db.QueryRow("SELECT state FROM bills WHERE id = $1", id).Scan(&from); err != nil {
		return err
	}
	if from == to {
		return nil
	}
	if to == unpaid || ((to == paid || to == cancelled) && from != unpaid) {
		return errMove
	}
	_, err := db.Exec("UPDATE bills SET state = $1 WHERE id = $2", to, id) // want "used twice"
	return err
}
