// The album stays hidden until its pages are there.

package intent

import "database/sql"

func Upload(db *sql.DB, pages []string) error {
	var id int
	if err := db.QueryRow("INSERT INTO albums (shown) VALUES (false) RETURNING id").Scan(&id); err != nil {
		return err
	}
	for _, page := range pages {
		if _, err := db.Exec("INSERT INTO pages (album_id, text) VALUES ($1, $2)", id, page); err != nil {
			return err
		}
	}
	_, err := db.Exec("UPDATE albums SET shown = true WHERE id = $1", id)
	return err
}
