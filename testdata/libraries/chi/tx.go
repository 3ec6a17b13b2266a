package main

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
)

type txKey struct{}

type querier interface {
	QueryRow(string, ...any) *sql.Row
	Exec(string, ...any) (sql.Result, error)
}

func handle(r *http.Request, db *sql.DB) querier {
	if tx, ok := r.Context().Value(txKey{}).(*sql.Tx); ok {
		return tx
	}
	return db
}

func transactional(db *sql.DB) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			tx, err := db.Begin()
			if err != nil {
				return
			}
			defer tx.Rollback()
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), txKey{}, tx)))
			tx.Commit()
		})
	}
}

func lockers(router chi.Router) {
	db, _ := sql.Open("postgres", "")
	router.Post("/bare", func(_ http.ResponseWriter, r *http.Request) {
		q := handle(r, db)
		var free int
		if err := q.QueryRow("SELECT free FROM lockers WHERE id = 1 FOR UPDATE").Scan(&free); err != nil || free <= 0 {
			return
		}
		q.Exec("UPDATE lockers SET free = $1 WHERE id = 1", free-1) // want `checkact: .*lockers.free.*limit exceeded`
	})
	router.With(transactional(db)).Post("/within", func(_ http.ResponseWriter, r *http.Request) {
		q := handle(r, db)
		var free int
		if err := q.QueryRow("SELECT free FROM lockers WHERE id = 1 FOR UPDATE").Scan(&free); err != nil || free <= 0 {
			return
		}
		q.Exec("UPDATE lockers SET free = $1 WHERE id = 1", free-1)
	})
}
