// The first statement's text is not in sight, but its handle is.

package unreadtext

import "database/sql"

func Add(db *sql.DB, insert string, name string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := db.Exec(insert, name); err != nil { // want "the write to a table .* goes through the outer handle"
		return err
	}
	if _, err := tx.Exec("INSERT INTO members (name) VALUES (?)", name); err != nil {
		return err
	}
	return tx.Commit()
}

func Copy(db *sql.DB, query string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var name string
	if err := db.QueryRow(query).Scan(&name); err != nil {
		return err
	}
	if _, err := tx.Exec("INSERT INTO members (name) VALUES (?)", name); err != nil {
		return err
	}
	return tx.Commit()
}
