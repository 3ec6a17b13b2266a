// Package options keeps its level in a field, and names no other.
package options

import (
	"context"
	"database/sql"
	"errors"
)

type Store struct {
	DB      *sql.DB
	Options *sql.TxOptions
}

func Strict() sql.IsolationLevel { return sql.LevelSerializable }

func (s *Store) Book(ctx context.Context, ferry int) error {
	tx, err := s.DB.BeginTx(ctx, s.Options)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := book(tx, ferry); err != nil {
		return err
	}
	return tx.Commit()
}

func book(tx *sql.Tx, ferry int) error {
	var taken int
	if err := tx.QueryRow("SELECT count(*) FROM berths WHERE ferry = ?", ferry).Scan(&taken); err != nil || taken >= 40 {
		return errors.Join(err, errors.New("full"))
	}
	_, err := tx.Exec("INSERT INTO berths (ferry) VALUES (?)", ferry)
	return err
}
