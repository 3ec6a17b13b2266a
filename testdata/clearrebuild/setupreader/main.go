// Only set-up reads the table, before any request can rebuild it.

package main

import (
	"database/sql"
	"log"
	"net/http"
)

func main() {
	db, _ := sql.Open("postgres", "")
	var n int
	_ = db.QueryRow("SELECT count(*) FROM tags").Scan(&n)
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		db.Exec("DELETE FROM tags")
		for name := range r.Form {
			db.Exec("INSERT INTO tags (name) VALUES ($1)", name)
		}
	})
	log.Print(n, http.ListenAndServe("localhost:8080", nil))
}
