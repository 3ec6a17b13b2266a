// The append only copies what was loaded, so both callers write the same.

package appendcopy

import "database/sql"

func Touch(db *sql.DB, id int) error {
	var body []byte
	if err := db.QueryRow("SELECT body FROM pads WHERE id = $1", id).Scan(&body); err != nil {
		return err
	}
	next := append([]byte(nil), body...)
	_, err := db.Exec("UPDATE pads SET body = $1, touched = now() WHERE id = $2", next, id)
	return err
}
