// The timestamp does not depend on the old one, and no caller learns who won.

package firstseen

import (
	"database/sql"
	"time"
)

func MarkSeen(db *sql.DB, id int) error {
	var at sql.NullTime
	if err := db.QueryRow("SELECT seen_at FROM notices WHERE id = ?", id).Scan(&at); err != nil {
		return err
	}
	if at.Valid {
		return nil
	}
	_, err := db.Exec("UPDATE notices SET seen_at = ? WHERE id = ?", time.Now(), id)
	return err
}
