// Package idioms scans a row into a map.
package idioms

import (
	"context"
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

type Base struct {
	ID int64 `db:"id"`
}

type User struct {
	Base
	Email string `db:"email"`
	Nick  string `db:"nick"`
}

type Store struct{ db *sqlx.DB }

const Schema = `CREATE TABLE users (id bigserial primary key, email text unique, nick text)`

func (s *Store) SafeNamed(ctx context.Context, u *User) error {
	var ok bool
	if err := s.db.GetContext(ctx, &ok, `SELECT EXISTS(SELECT 1 FROM users WHERE email = $1)`, u.Email); err != nil || ok {
		return errRefused
	}
	_, err := s.db.NamedExecContext(ctx, `INSERT INTO users (email, nick) VALUES (:email, :nick)`, []*User{u})
	return err
}

func (s *Store) RacyMapScan(ctx context.Context, n string) error {
	row := map[string]any{}
	if err := s.db.QueryRowx("SELECT * FROM users WHERE nick = $1", n).MapScan(row); err == nil {
		return errRefused
	}
	s.db.MustExec("INSERT INTO users (nick) VALUES ($1)", n) // want `checkact: .*duplicate`
	return nil
}
