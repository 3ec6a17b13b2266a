// Two updates match no row, and both go on to insert it.

package updatefirst

import "database/sql"

const schema = `CREATE TABLE options (id serial PRIMARY KEY, name text, value text)`

func Migrate(db *sql.DB) error {
	_, err := db.Exec(schema)
	return err
}

func Put(db *sql.DB, name, value string) error {
	result, err := db.Exec("UPDATE options SET value = $1 WHERE name = $2", value, name)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n > 0 {
		return nil
	}
	_, err = db.Exec("INSERT INTO options (name, value) VALUES ($1, $2)", name, value) // want "nothing in options by name .*duplicate"
	return err
}
