// A request is the first to run the step.

package main

import (
	"database/sql"
	"log"
	"net/http"
)

func seed(db *sql.DB) error {
	var roles int
	if err := db.QueryRow("SELECT count(*) FROM ranks WHERE name = 'admin'").Scan(&roles); err != nil {
		return err
	}
	if roles > 0 {
		return nil
	}
	_, err := db.Exec("INSERT INTO ranks (name) VALUES ('admin')") // want `\(duplicate\)`
	return err
}

func main() {
	db, _ := sql.Open("mysql", "")
	http.HandleFunc("POST /repair", func(http.ResponseWriter, *http.Request) { log.Println(seed(db)) })
	log.Fatal(http.ListenAndServe(":8080", nil))
}
