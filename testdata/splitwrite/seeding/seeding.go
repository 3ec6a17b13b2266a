// A failure in set-up ends the program.

package main

import (
	"database/sql"
	"log"
)

func main() {
	db, _ := sql.Open("postgres", "")
	if err := seed(db); err != nil {
		log.Fatal(err)
	}
}

func seed(db *sql.DB) error {
	var id int
	if err := db.QueryRow("INSERT INTO roles (name) VALUES ('admin') RETURNING id").Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO grants (role_id) VALUES ($1)", id)
	return err
}
