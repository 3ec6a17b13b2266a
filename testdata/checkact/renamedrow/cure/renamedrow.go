// The row is renamed, which a second caller may just as well do later.

package renamedrow

import "database/sql"

func Change(db *sql.DB, slug, next string) error {
	var id int
	if err := db.QueryRow("SELECT id FROM invites WHERE slug = ?", slug).Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE invites SET slug = ? WHERE id = ?", next, id)
	return err
}
