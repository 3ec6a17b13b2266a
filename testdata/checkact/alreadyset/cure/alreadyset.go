// To store one state twice, and to say so twice, does no harm.

package alreadyset

import "database/sql"

func SetState(db *sql.DB, id int, state string) error {
	var old string
	if err := db.QueryRow("SELECT state FROM devices WHERE id = $1", id).Scan(&old); err != nil || old == state {
		return err
	}
	if _, err := db.Exec("UPDATE devices SET state = $1 WHERE id = $2", state, id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO notices (state) VALUES ($1)", state)
	return err
}
