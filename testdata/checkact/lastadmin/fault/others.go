package lastadmin

import (
	"database/sql"
	"errors"
)

func DropFolders(db *sql.DB, user int, first, second string) error {
	var others int
	err := db.QueryRow("SELECT count(*) FROM folders WHERE user_id = $1 AND title NOT IN ($2, $3)", user, first, second).Scan(&others)
	if err != nil || others < 1 {
		return errors.New("one folder must remain")
	}
	_, err = db.Exec("DELETE FROM folders WHERE user_id = $1 AND title IN ($2, $3)", user, first, second) // want "limit exceeded"
	return err
}
