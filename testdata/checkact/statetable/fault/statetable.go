// A table lists the moves. One caller approves a draft while another rejects it, and both are told that they have.

package statetable

import (
	"database/sql"
	"errors"
)

var errMove = errors.New("no such move")

var moves = map[string]map[string]bool{
	"draft":    {"approved": true, "rejected": true},
	"approved": {"printed": true},
}

func Move(db *sql.DB, id int, to string) error {
	var from string
	if err := db.QueryRow("SELECT state FROM permits WHERE id = $1", id).Scan(&from); err != nil {
		return err
	}
	if !moves[from][to] {
		return errMove
	}
	_, err := db.Exec("UPDATE permits SET state = $1 WHERE id = $2", to, id) // want "used twice"
	return err
}
