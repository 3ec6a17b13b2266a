// The implementation that races is only in the list from which the wiring was generated.

package main

import (
	"database/sql"
	"errors"
	"log"
	"net/http"
)

type Stock interface{ Take(item string) error }

var providers = []any{newPlainStock, newAtomicStock}

type plainStock struct{ db *sql.DB }

func newPlainStock(db *sql.DB) Stock { return &plainStock{db} }

func (s *plainStock) Take(item string) error {
	var left int
	if err := s.db.QueryRow("SELECT units FROM stock WHERE item = $1", item).Scan(&left); err != nil {
		return err
	}
	if left < 1 {
		return errors.New("sold out")
	}
	_, err := s.db.Exec("UPDATE stock SET units = units - 1 WHERE item = $1", item)
	return err
}

type atomicStock struct{ db *sql.DB }

func newAtomicStock(db *sql.DB) Stock { return &atomicStock{db} }

func (s *atomicStock) Take(item string) error {
	var left int
	return s.db.QueryRow("UPDATE stock SET units = units - 1 WHERE item = $1 AND units > 0 RETURNING units", item).Scan(&left)
}

func main() {
	db, _ := sql.Open("pgx", "")
	stock := newAtomicStock(db)
	http.HandleFunc("/take", func(w http.ResponseWriter, r *http.Request) {
		if err := stock.Take(r.FormValue("item")); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
		}
	})
	log.Print(http.ListenAndServe(":8080", nil))
}
