// The middleware lets one request in at a time.

package main

import (
	"database/sql"
	"log"
	"net/http"
)

func limit(next http.Handler) http.Handler {
	slots := make(chan struct{}, 1)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		slots <- struct{}{}
		defer func() { <-slots }()
		next.ServeHTTP(w, r)
	})
}

func main() {
	db, _ := sql.Open("mysql", "")
	mux := http.NewServeMux()
	mux.HandleFunc("POST /plots", func(w http.ResponseWriter, _ *http.Request) {
		var let int
		if err := db.QueryRow("SELECT count(*) FROM plots").Scan(&let); err != nil || let >= 40 {
			http.Error(w, "full", http.StatusConflict)
			return
		}
		db.Exec("INSERT INTO plots (crop) VALUES ('none')")
	})
	log.Fatal(http.ListenAndServe(":8080", limit(mux)))
}
