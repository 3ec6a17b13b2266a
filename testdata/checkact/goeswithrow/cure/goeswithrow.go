// A count that is raised just before its row is deleted does not last.

package goeswithrow

import "database/sql"

func Drop(db *sql.DB, user int) error {
	var id int
	if err := db.QueryRow("SELECT id FROM changes WHERE user_id = $1", user).Scan(&id); err != nil {
		return err
	}
	if _, err := db.Exec("UPDATE changes SET attempts = attempts + 1 WHERE user_id = $1", user); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM changes WHERE user_id = $1", user)
	return err
}
