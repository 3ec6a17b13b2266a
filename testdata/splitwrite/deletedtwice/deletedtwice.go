// Both statements delete the same row, and neither its children.

package deletedtwice

import "database/sql"

func Apply(db *sql.DB, id int64) error {
	if _, err := db.Exec("DELETE FROM files WHERE id = $1 AND draft", id); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM files WHERE id = $1 AND hidden", id)
	return err
}
