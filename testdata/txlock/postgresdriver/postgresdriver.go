// The driver's name shows PostgreSQL, whose default is READ COMMITTED.

package postgresdriver

import (
	"database/sql"
	"sync"
)

type Store struct {
	mu sync.Mutex
	db *sql.DB
}

func Open(dsn string) (*Store, error) {
	db, err := sql.Open("postgres", dsn)
	return &Store{db: db}, err
}

func (s *Store) Stamp(card int) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	s.mu.Lock()
	defer s.mu.Unlock()
	var n int
	if err := tx.QueryRow("SELECT stamps FROM cards WHERE id = $1", card).Scan(&n); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE cards SET stamps = $1 WHERE id = $2", n+1, card); err != nil {
		return err
	}
	return tx.Commit()
}
