// Each function writes a value that it has loaded, and Bump raises that column. None puts an old value back by accident.

package nowriteback

import (
	"crypto/rand"

	"github.com/jmoiron/sqlx"
)

func Bump(db *sqlx.DB, id int) error {
	_, err := db.Exec("UPDATE posts SET views = views + 1 WHERE id = $1", id)
	return err
}

// The value comes from another column.
func Rewind(db *sqlx.DB, id int) error {
	var audited int
	if err := db.Get(&audited, "SELECT audited FROM posts WHERE id = $1", id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE posts SET views = $1 WHERE id = $2", audited, id)
	return err
}

// Part of the filter is out of sight.
func Hide(db *sqlx.DB, id int, condition string) error {
	var views int
	if err := db.Get(&views, "SELECT views FROM posts WHERE id = $1", id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE posts SET views = $1, hidden = true WHERE id = $2 AND "+condition, views, id)
	return err
}

// The caller replaces the row, and one column is looked up to complete it.
func Replace(db *sqlx.DB, id int, title, body, lang, topic string) error {
	var views int
	if err := db.Get(&views, "SELECT views FROM posts WHERE id = $1", id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE posts SET title = $1, body = $2, lang = $3, topic = $4, views = $5 WHERE id = $6",
		title, body, lang, topic, views, id)
	return err
}

// The value is copied to a row that nobody else knows yet.
func Clone(db *sqlx.DB, id int) error {
	var views, made int
	if err := db.Get(&views, "SELECT views FROM posts WHERE id = $1", id); err != nil {
		return err
	}
	if err := db.QueryRow("INSERT INTO posts (title) VALUES ('copy') RETURNING id").Scan(&made); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE posts SET views = $1 WHERE id = $2", views, made)
	return err
}

// It is loaded from such a row.
func Draft(db *sqlx.DB) error {
	var id, views int
	token := rand.Text()
	db.MustExec("INSERT INTO posts (token) VALUES ($1)", token)
	if err := db.QueryRow("SELECT id, views FROM posts WHERE token = $1", token).Scan(&id, &views); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE posts SET views = $1, title = 'draft' WHERE id = $2", views, id)
	return err
}

// The value goes into a new row.
func Fork(db *sqlx.DB, id int) error {
	var views int
	if err := db.Get(&views, "SELECT views FROM posts WHERE id = $1", id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO posts (views, title) VALUES ($1, 'fork')", views)
	return err
}
