// One amount moves two columns of one row, which is no transfer between rows.

package samerow

import "database/sql"

func Apply(db *sql.DB, id, n int64) error {
	if _, err := db.Exec("UPDATE players SET score = score + $1 WHERE id = $2", n, id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE players SET total = total + $1 WHERE id = $2", n, id)
	return err
}
