// The value by which the row was found is blanked, so it was a credential.

package renamedrow

import "database/sql"

func Change(db *sql.DB, slug string) error {
	var id int
	if err := db.QueryRow("SELECT id FROM invites WHERE slug = ?", slug).Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE invites SET slug = ? WHERE id = ?", "", id) // want `used twice`
	return err
}
