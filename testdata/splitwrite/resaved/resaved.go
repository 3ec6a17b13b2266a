// The second insert is of the same row.

package resaved

import "database/sql"

func Add(db *sql.DB, text string) error {
	var id int
	if err := db.QueryRow("INSERT INTO notes DEFAULT VALUES RETURNING id").Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO notes (id, text) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET text = $2", id, text)
	return err
}
