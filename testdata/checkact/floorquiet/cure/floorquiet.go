// Rows are trimmed while there are many, and nobody is refused.

package floorquiet

import "database/sql"

func Drop(db *sql.DB, site, id int) error {
	var kept int
	if err := db.QueryRow("SELECT count(*) FROM backups WHERE site = ?", site).Scan(&kept); err != nil {
		return err
	}
	if kept <= 3 {
		return nil
	}
	_, err := db.Exec("DELETE FROM backups WHERE site = ? AND id = ?", site, id)
	return err
}
