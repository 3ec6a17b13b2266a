// The row only records a folder, which cannot be made twice.

package madeoutside

import (
	"database/sql"
	"errors"
	"os"
)

func Create(db *sql.DB, name string) error {
	var same int
	if err := db.QueryRow("SELECT count(*) FROM vaults WHERE name = ?", name).Scan(&same); err != nil {
		return err
	}
	if same > 0 {
		return errors.New("exists")
	}
	if err := os.Mkdir(name, 0o700); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO vaults (name) VALUES (?)", name)
	return err
}
