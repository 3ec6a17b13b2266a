// An amount moves with the delete, so the second caller is paid too.

package deletebyid

import "database/sql"

func Cancel(db *sql.DB, id int) error {
	var guest int
	if err := db.QueryRow("SELECT guest FROM stays WHERE id = ?", id).Scan(&guest); err != nil {
		return err
	}
	if _, err := db.Exec("DELETE FROM stays WHERE id = ?", id); err != nil { // want `used twice`
		return err
	}
	_, err := db.Exec("UPDATE guests SET credit = credit + 20 WHERE id = ?", guest)
	return err
}
