// The oldest device makes room for a new one. Two callers who see room for one both add theirs.

package makeroom

import "database/sql"

const maxDevices = 5

func Pair(db *sql.DB, viewer int, name string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var paired, oldest int
	const count = "SELECT count(*) FROM devices WHERE viewer_id = $1"
	if err := tx.QueryRow(count, viewer).Scan(&paired); err != nil {
		return err
	}
	if paired >= maxDevices {
		if err := tx.QueryRow("SELECT id FROM devices WHERE viewer_id = $1 ORDER BY id LIMIT 1", viewer).Scan(&oldest); err != nil {
			return err
		}
		if _, err := tx.Exec("DELETE FROM devices WHERE id = $1", oldest); err != nil {
			return err
		}
	}
	if _, err := tx.Exec("INSERT INTO devices (viewer_id, name) VALUES ($1, $2)", viewer, name); err != nil { // want "limit exceeded"
		return err
	}
	return tx.Commit()
}
