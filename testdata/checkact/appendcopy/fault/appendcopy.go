// The append adds to what was loaded, and the second write erases the first one's line.

package appendcopy

import "database/sql"

func Note(db *sql.DB, id int, line []byte) error {
	var body []byte
	if err := db.QueryRow("SELECT body FROM pads WHERE id = $1", id).Scan(&body); err != nil {
		return err
	}
	next := append(body, line...)
	_, err := db.Exec("UPDATE pads SET body = $1, touched = now() WHERE id = $2", next, id) // want "lost update"
	return err
}
