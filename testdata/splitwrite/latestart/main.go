// Set-up goes on in the background, and the server runs on after it has failed.
package main

import (
	"database/sql"
	"log"
	"net/http"
)

func plan(db *sql.DB) error {
	var id int
	if err := db.QueryRow("INSERT INTO plans (name) VALUES ('nightly') RETURNING id").Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO runs (plan_id) VALUES ($1)", id) // want "the new row stays without it"
	return err
}

func main() {
	db, _ := sql.Open("postgres", "")
	go func() {
		if err := plan(db); err != nil {
			log.Print(err)
		}
	}()
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
