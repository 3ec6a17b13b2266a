// The generated key goes into a row that was there before, which is whole without it.

package otherrow

import "database/sql"

func Post(db *sql.DB, parent int64, text string) error {
	var id int64
	if err := db.QueryRow("INSERT INTO posts (body) VALUES ($1) RETURNING id", text).Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE posts SET last_reply = $1 WHERE id = $2", id, parent)
	return err
}
