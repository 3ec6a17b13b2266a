// No value ties these writes together.

package unrelated

import (
	"database/sql"
	"time"
)

func Purge(db *sql.DB, before time.Time) error {
	if _, err := db.Exec("DELETE FROM trails WHERE at < ?", before); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM watchers WHERE at < ?", before)
	return err
}

func SignOut(db *sql.DB, user int) error {
	if _, err := db.Exec("DELETE FROM sessions WHERE user_id = ?", user); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM drafts WHERE user_id = ?", user)
	return err
}

func Rename(db *sql.DB, user int, name string) error {
	if _, err := db.Exec("UPDATE users SET name = ?, reviewed = false WHERE id = ?", name, user); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO news (user_id) VALUES (?)", user)
	return err
}
