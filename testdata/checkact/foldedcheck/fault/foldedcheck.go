// The check ignores case, and the key does not.

package foldedcheck

import (
	"database/sql"
	"errors"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Migrate(db *sql.DB) {
	db.Exec("CREATE TABLE nicks (id BIGSERIAL PRIMARY KEY, nick TEXT NOT NULL)")
	db.Exec("CREATE UNIQUE INDEX one_nick ON nicks (nick)")
}

func Register(db *sql.DB, nick string) error {
	var taken bool
	if err := db.QueryRow("SELECT EXISTS (SELECT 1 FROM nicks WHERE lower(nick) = lower($1))", nick).Scan(&taken); err != nil {
		return err
	}
	if taken {
		return errors.New("taken")
	}
	_, err := db.Exec("INSERT INTO nicks (nick) VALUES ($1)", nick) // want `\(duplicate\)`
	return err
}
