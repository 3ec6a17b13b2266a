// The second resend is refused once the first is done. So both go on, but the count is what it would be in turn.

package refusedinturn

import (
	"database/sql"
	"errors"
)

func Resend(db *sql.DB, id int) error {
	var state string
	var sent int
	if err := db.QueryRow("SELECT state, sent FROM invitations WHERE id = $1", id).Scan(&state, &sent); err != nil {
		return err
	}
	if state != "expired" {
		return errors.New("still valid")
	}
	_, err := db.Exec("UPDATE invitations SET state = 'open', sent = $1 WHERE id = $2", sent+1, id) // want "used twice"
	return err
}
