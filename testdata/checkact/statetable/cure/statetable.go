// The UPDATE repeats the state that was read.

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
	res, err := db.Exec("UPDATE permits SET state = $1 WHERE id = $2 AND state = $3", to, id, from)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errMove)
	}
	return nil
}
