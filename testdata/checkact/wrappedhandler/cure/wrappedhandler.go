// The handler behind a library's middleware locks its row.

package main

import (
	"database/sql"
	"errors"
	"log"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5/middleware"
)

type shed struct{ db *sql.DB }

func (s *shed) borrow(w http.ResponseWriter, r *http.Request) {
	if err := s.lend(r.FormValue("tool")); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
	}
}

func (s *shed) lend(tool string) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var spare int
	if err := tx.QueryRow("SELECT spare FROM tools WHERE id = $1 FOR UPDATE", tool).Scan(&spare); err != nil {
		return err
	}
	if spare < 1 {
		return errors.New("all lent")
	}
	if _, err := tx.Exec("UPDATE tools SET spare = spare - 1 WHERE id = $1", tool); err != nil {
		return err
	}
	return tx.Commit()
}

func main() {
	db, _ := sql.Open("pgx", "")
	s := &shed{db}
	http.Handle("/borrow", middleware.Timeout(time.Minute)(http.HandlerFunc(s.borrow)))
	log.Print(http.ListenAndServe(":8080", nil))
}
