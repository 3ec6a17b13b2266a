// One number is stored in two tables, and moves no balance in either.

package copiedamount

import "database/sql"

func Apply(db *sql.DB, id, n int64) error {
	if _, err := db.Exec("INSERT INTO readings (value) VALUES ($1)", n); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE meters SET latest = $1 WHERE id = $2", n, id)
	return err
}

func ApplyFirst(db *sql.DB, id, n int64) error {
	if _, err := db.Exec("UPDATE meters SET latest = $1 WHERE id = $2", n, id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO readings (value) VALUES ($1)", n)
	return err
}

func Add(db *sql.DB, id, n int64) error {
	if _, err := db.Exec("UPDATE meters SET total = total + $1 WHERE id = $2", n, id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE sites SET latest = $1 WHERE meter = $2", n, id)
	return err
}
