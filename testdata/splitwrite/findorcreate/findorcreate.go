// A visitor is whole without a vote, and a retry finds the row.

package findorcreate

import (
	"database/sql"
	"errors"
)

func Vote(db *sql.DB, email string) error {
	var id int
	err := db.QueryRow("SELECT id FROM visitors WHERE email = $1", email).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		err = db.QueryRow("INSERT INTO visitors (email) VALUES ($1) RETURNING id", email).Scan(&id)
	}
	if err != nil {
		return err
	}
	_, err = db.Exec("INSERT INTO votes (visitor_id) VALUES ($1)", id)
	return err
}

func Tag(db *sql.DB, name string, post int) error {
	const upsert = "INSERT INTO tags (name) VALUES ($1) ON CONFLICT (name) DO NOTHING RETURNING id"
	var id int
	if err := db.QueryRow(upsert, name).Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO post_tags (tag_id, post_id) VALUES ($1, $2)", id, post)
	return err
}
