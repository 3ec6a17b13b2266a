// A library's middleware is put around the handler as the server starts, which does not make the handler start-up code.

package main

import (
	"database/sql"
	"errors"
	"log"
	"net/http"

	"github.com/gorilla/mux"
)

var db *sql.DB

func borrow(w http.ResponseWriter, r *http.Request) {
	if err := lend(r.FormValue("tool")); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
	}
}

func lend(tool string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var spare int
	if err := tx.QueryRow("SELECT spare FROM tools WHERE id = $1", tool).Scan(&spare); err != nil {
		return err
	}
	if spare < 1 {
		return errors.New("all lent")
	}
	if _, err := tx.Exec("UPDATE tools SET spare = spare - 1 WHERE id = $1", tool); err != nil { // want "limit exceeded"
		return err
	}
	return tx.Commit()
}

func main() {
	db, _ = sql.Open("pgx", "")
	router := mux.NewRouter()
	var handler http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { borrow(w, r) })
	handler = mux.CORSMethodMiddleware(router)(handler)
	router.Handle("/borrow", handler)
	log.Print(http.ListenAndServe(":8080", router))
}
