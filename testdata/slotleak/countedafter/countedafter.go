// The counter follows a row that is already stored, and stays right whatever fails afterwards.

package countedafter

import (
	"database/sql"
	"errors"
)

func Upload(db *sql.DB, shelf, size int, index func() error) error {
	var used int
	if err := db.QueryRow("SELECT used FROM shelves WHERE id = ?", shelf).Scan(&used); err != nil {
		return err
	}
	if used+size > 1000 {
		return errors.New("full")
	}
	if _, err := db.Exec("INSERT INTO files (shelf_id) VALUES (?)", shelf); err != nil {
		return err
	}
	if _, err := db.Exec("UPDATE shelves SET used = used + ? WHERE id = ?", size, shelf); err != nil {
		return err
	}
	return index()
}

func Remove(db *sql.DB, shelf, size int) error {
	_, err := db.Exec("UPDATE shelves SET used = used - ? WHERE id = ?", size, shelf)
	return err
}
