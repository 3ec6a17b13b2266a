// The key of the second table has a random value in it, so both inserts go through.

package keyelsewhere

import (
	"crypto/rand"
	"database/sql"
	"errors"
)

func Migrate(db *sql.DB) {
	db.Exec("CREATE TABLE bonuses (id INT PRIMARY KEY, player INT NOT NULL)")
	db.Exec("CREATE TABLE welcomes (player INT NOT NULL, ref TEXT NOT NULL, UNIQUE (player, ref))")
}

func Welcome(db *sql.DB, player int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var had int
	if err := tx.QueryRow("SELECT count(*) FROM bonuses WHERE player = ?", player).Scan(&had); err != nil {
		return err
	}
	if had > 0 {
		return errors.New("already welcomed")
	}
	if _, err := tx.Exec("INSERT INTO bonuses (player) VALUES (?)", player); err != nil { // want `\(duplicate\)`
		return err
	}
	if _, err := tx.Exec("INSERT INTO welcomes (player, ref) VALUES (?, ?)", player, rand.Text()); err != nil {
		return err
	}
	return tx.Commit()
}
