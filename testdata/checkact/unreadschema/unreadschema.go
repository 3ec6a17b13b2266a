// The migration makes a key on columns that it is given at run time. That may be the key which refuses the second insert.

package unreadschema

import "github.com/jmoiron/sqlx"

func Migrate(db *sqlx.DB, columns string) {
	db.MustExec("CREATE TABLE members (id serial PRIMARY KEY, name text)")
	db.MustExec("CREATE UNIQUE INDEX members_key ON members (" + columns + ")")
}

func Register(db *sqlx.DB, name string) error {
	var n int
	if err := db.Get(&n, "SELECT count(*) FROM members WHERE name = $1", name); err != nil || n > 0 {
		return err
	}
	_, err := db.Exec("INSERT INTO members (name) VALUES ($1)", name)
	return err
}
