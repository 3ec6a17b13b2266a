// The two new rows have keys of their own.

package twokeys

import "database/sql"

func Apply(db *sql.DB, user, team int64) error {
	if _, err := db.Exec("INSERT INTO users (id) VALUES ($1)", user); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO teams (id) VALUES ($1)", team)
	return err
}
