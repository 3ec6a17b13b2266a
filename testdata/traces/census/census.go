// Each store call is judged, set-up, dead or unjudged.

package main

import (
	"database/sql"
	"net/http"
)

var db *sql.DB

func unused() { db.Exec("DELETE FROM dead") }

func serve(_ http.ResponseWriter, r *http.Request) {
	db.Exec("DELETE FROM judged")
	db.Exec(r.FormValue("statement"))
}

func main() {
	db, _ = sql.Open("mysql", "")
	db.Exec("DELETE FROM setup")
	http.ListenAndServe(":8080", http.HandlerFunc(serve))
}
