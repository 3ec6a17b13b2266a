// Several workers run what is submitted.

package main

import (
	"database/sql"
	"log"
	"net/http"
)

var (
	db      *sql.DB
	jobs    = make(chan func())
	stopped = make(chan struct{})
)

func work() {
	for job := range jobs {
		job()
	}
}

func submit(job func()) {
	select {
	case jobs <- job:
	case <-stopped:
		job()
	}
}

func tag(name string) {
	var known bool
	if err := db.QueryRow("SELECT EXISTS (SELECT 1 FROM tags WHERE name = $1)", name).Scan(&known); err != nil || known {
		return
	}
	if _, err := db.Exec("INSERT INTO tags (name) VALUES ($1)", name); err != nil { // want "duplicate"
		log.Print(err)
	}
}

func main() {
	db, _ = sql.Open("pgx", "")
	for range 4 {
		go work()
	}
	http.HandleFunc("/tag", func(_ http.ResponseWriter, r *http.Request) {
		name := r.FormValue("name")
		submit(func() { tag(name) })
	})
	log.Print(http.ListenAndServe(":8080", nil))
	close(stopped)
}
