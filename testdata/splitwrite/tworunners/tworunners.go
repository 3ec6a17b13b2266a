// The row that is scanned comes from one of two runners, and the error of either is logged.

package tworunners

import (
	"database/sql"
	"log"
	"sync"
)

type runner interface {
	QueryRow(query string, args ...any) *sql.Row
}

type pooled struct{ db *sql.DB }

func (p pooled) QueryRow(query string, args ...any) *sql.Row { return p.db.QueryRow(query, args...) }

type serial struct {
	db *sql.DB
	mu *sync.Mutex
}

func (s serial) QueryRow(query string, args ...any) *sql.Row {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.db.QueryRow(query, args...)
}

func Open(db *sql.DB, mu *sync.Mutex, id string) error {
	var r runner = pooled{db}
	if mu != nil {
		r = serial{db, mu}
	}
	if _, err := db.Exec("INSERT INTO tickets (id) VALUES ($1)", id); err != nil {
		return err
	}
	var trail int
	if err := r.QueryRow("INSERT INTO trails (ticket_id) VALUES ($1) RETURNING id", id).Scan(&trail); err != nil {
		log.Print(err)
	}
	return nil
}
