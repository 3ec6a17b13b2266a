// Package idioms has go-pg's own placeholders, and SelectOrInsert.
package idioms

import (
	"context"
	"errors"

	"github.com/go-pg/pg/v10"
)

var errRefused = errors.New("refused")

type User struct {
	tableName struct{} `pg:"users,alias:u"`
	ID        int
	Email     string `pg:",unique"`
	Nick      string
}

type Account struct {
	ID      int
	Balance int `pg:",use_zero"`
}

type Store struct{ db *pg.DB }

func (s *Store) RacySelect(n, e string) error {
	u := &User{Nick: n, Email: e}
	if err := s.db.Model(u).Where("nick = ?nick").Select(); err != pg.ErrNoRows {
		return errRefused
	}
	_, err := s.db.Model(u).Insert() // want `checkact: .*duplicate`
	return err
}

func (s *Store) SafeSelect(n, e string) error {
	if ok, _ := s.db.Model((*User)(nil)).Where("?0 = ?1", pg.Ident("email"), e).Exists(); ok {
		return errRefused
	}
	_, err := s.db.Model(&User{Email: e}).Insert()
	return err
}

func (s *Store) RacySelectOrInsert(n, e string) error {
	_, err := s.db.Model(&User{Nick: n, Email: e}).Where("nick = ?", n).SelectOrInsert() // want `checkact: .*duplicate`
	return err
}

func (s *Store) SafeSelectOrInsert(n, e string) error {
	_, err := s.db.Model(&User{Nick: n, Email: e}).Where("email = ?email").OnConflict("DO NOTHING").SelectOrInsert()
	return err
}

func (s *Store) RacyLost(id, n int) error {
	a := &Account{ID: id}
	if err := s.db.Model(a).WherePK().Select(); err != nil {
		return err
	}
	a.Balance += n
	_, err := s.db.Model(a).Set("balance = ?balance").WherePK().Update() // want `checkact: .*lost update`
	return err
}

func (s *Store) SafeLost(ctx context.Context, id, n int) error {
	return s.db.RunInTransaction(ctx, func(tx *pg.Tx) error {
		a := &Account{ID: id}
		if err := tx.Model(a).WherePK().For("UPDATE").Select(); err != nil {
			return err
		}
		a.Balance += n
		_, err := tx.Model(a).WherePK().Update()
		return err
	})
}
