// MySQL's gap lock covers the absent row.

package gaplock

import (
	"database/sql"
	"errors"
)

const ddl = "CREATE TABLE handles (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(64), KEY (name)) ENGINE=InnoDB"

type Store struct{ db *sql.DB }

func Open(dsn string) (*Store, error) {
	db, err := sql.Open("mysql", dsn)
	if err != nil {
		return nil, err
	}
	_, err = db.Exec(ddl)
	return &Store{db}, err
}

func (s *Store) Reserve(name string) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var id int
	if err := tx.QueryRow("SELECT id FROM handles WHERE name = ? FOR UPDATE", name).Scan(&id); err != sql.ErrNoRows {
		return errors.New("unavailable")
	}
	if _, err := tx.Exec("INSERT INTO handles (name) VALUES (?)", name); err != nil {
		return err
	}
	return tx.Commit()
}
