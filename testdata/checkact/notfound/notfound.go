// Existence is tested only to answer "not found".

package notfound

import (
	"database/sql"
	"os"
)

func Remove(db *sql.DB, id int) error {
	var n int
	if err := db.QueryRow("SELECT count(*) FROM drafts WHERE id = ?", id).Scan(&n); err != nil {
		return err
	}
	if n == 0 {
		return os.ErrNotExist
	}
	_, err := db.Exec("DELETE FROM drafts WHERE id = ?", id)
	return err
}

func Retitle(db *sql.DB, id int, title string) error {
	var locked bool
	if err := db.QueryRow("SELECT locked FROM drafts WHERE id = ?", id).Scan(&locked); err != nil {
		return err
	}
	if locked {
		return os.ErrPermission
	}
	_, err := db.Exec("UPDATE drafts SET title = ? WHERE id = ?", title, id)
	return err
}
