// MySQL commits before a TRUNCATE.

package main

import (
	"database/sql"
	"net/http"
)

func main() {
	db, _ := sql.Open("mysql", "")
	http.HandleFunc("/import", func(_ http.ResponseWriter, r *http.Request) {
		tx, _ := db.Begin()
		tx.Exec("TRUNCATE TABLE zones") // want `clearrebuild`
		for _, code := range r.Form["code"] {
			tx.Exec("INSERT INTO zones (code) VALUES (?)", code)
		}
		tx.Commit()
	})
	http.HandleFunc("/zone", func(w http.ResponseWriter, r *http.Request) {
		var code string
		if db.QueryRow("SELECT code FROM zones WHERE code = ?", r.FormValue("code")).Scan(&code) != nil {
			http.NotFound(w, r)
		}
	})
	http.ListenAndServe(":80", nil)
}
