// A request repeats a step that start-up has run, and finds its work done.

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
	_, err := db.Exec("INSERT INTO ranks (name) VALUES ('admin')")
	return err
}

func main() {
	db, _ := sql.Open("mysql", "")
	log.Println(seed(db))
	http.HandleFunc("POST /repair", func(http.ResponseWriter, *http.Request) { log.Println(seed(db)) })
	log.Fatal(http.ListenAndServe(":8080", nil))
}
