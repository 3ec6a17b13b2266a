// The two take different ways out of one state.

package otherstate

import "database/sql"

func move(db *sql.DB, user int, from, to string) error {
	var id int
	var state string
	if err := db.QueryRow("SELECT id, state FROM contacts WHERE user_id = $1", user).Scan(&id, &state); err != nil || state != from {
		return err
	}
	_, err := db.Exec("UPDATE contacts SET state = $1 WHERE id = $2", to, id) // want "lost update"
	return err
}

func Reject(db *sql.DB, user int) error { return move(db, user, "asked", "rejected") }

func Remove(db *sql.DB, user int) error { return move(db, user, "asked", "removed") }
