// The update leaves no state that admitted it, so a retry does both again.

package plainupdate

import "database/sql"

func Apply(db *sql.DB, id int64) error {
	if _, err := db.Exec("UPDATE bills SET state = 'seen' WHERE id = $1", id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO views (bill_id) VALUES ($1)", id)
	return err
}
