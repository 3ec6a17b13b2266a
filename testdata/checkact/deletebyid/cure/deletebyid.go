// Whoever deletes a row that is already gone has done no harm.

package deletebyid

import "database/sql"

func Cancel(db *sql.DB, id int) error {
	var guest int
	if err := db.QueryRow("SELECT guest FROM stays WHERE id = ?", id).Scan(&guest); err != nil {
		return err
	}
	if _, err := db.Exec("DELETE FROM stays WHERE id = ?", id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO notices (guest) VALUES (?)", guest)
	return err
}
