// The row is stored whether or not the folder could be made.

package madeoutside

import (
	"database/sql"
	"errors"
	"log"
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
		log.Println(err)
	}
	_, err := db.Exec("INSERT INTO vaults (name) VALUES (?)", name) // want `\(duplicate\)`
	return err
}
