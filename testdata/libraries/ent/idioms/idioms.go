// Package idioms has upserts, cloned queries and edges that are loaded with their owner.
package idioms

import (
	"context"
	"errors"
	"fmt"

	entsql "entgo.io/ent/dialect/sql"
	"racevet.test/fixtures/libraries/ent/ent"
	"racevet.test/fixtures/libraries/ent/ent/member"
)

var errRefused = errors.New("refused")

type Store struct{ db *ent.Client }

func WithTx(ctx context.Context, c *ent.Client, fn func(tx *ent.Tx) error) error {
	tx, err := c.Tx(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if v := recover(); v != nil {
			tx.Rollback()
			panic(v)
		}
	}()
	if err := fn(tx); err != nil {
		if rerr := tx.Rollback(); rerr != nil {
			err = fmt.Errorf("%w: %v", err, rerr)
		}
		return err
	}
	return tx.Commit()
}

func (s *Store) RacyUpsert(ctx context.Context, e string, n int) error {
	m, err := s.db.Member.Query().Where(member.Email(e)).Only(ctx)
	if err != nil {
		return err
	}
	return s.db.Member.Create().SetEmail(e).SetCredit(m.Credit + n).OnConflictColumns(member.FieldEmail).UpdateNewValues().Exec(ctx) // want `checkact: .*lost update`
}

func (s *Store) RacyUpsertField(ctx context.Context, e string, n int) error {
	m, err := s.db.Member.Query().Where(member.Email(e)).Only(ctx)
	if err != nil {
		return err
	}
	return s.db.Member.Create().SetEmail(e).SetCredit(m.Credit + n).OnConflict(entsql.ConflictColumns(member.FieldEmail)).UpdateCredit().Exec(ctx) // want `checkact: .*lost update`
}

func (s *Store) SafeUpsert(ctx context.Context, e string, n int) error {
	m, err := s.db.Member.Query().Where(member.Email(e)).Only(ctx)
	if err != nil {
		return err
	}
	return s.db.Member.Create().SetEmail(e).SetCredit(m.Credit + n).OnConflictColumns(member.FieldEmail).AddCredit(n).Exec(ctx)
}

func (s *Store) SafeClone(ctx context.Context, n, e string) error {
	q := s.db.Member.Query()
	q.Clone().Where(member.Nick(n)).CountX(ctx)
	if q.Where(member.Email(e)).ExistX(ctx) {
		return errRefused
	}
	return s.db.Member.Create().SetEmail(e).SetNick(n).Exec(ctx)
}

func (s *Store) RacyClone(ctx context.Context, n, e string) error {
	q := s.db.Member.Query()
	q.Clone().Where(member.Email(e)).CountX(ctx)
	if q.Where(member.Nick(n)).ExistX(ctx) {
		return errRefused
	}
	return s.db.Member.Create().SetEmail(e).SetNick(n).Exec(ctx) // want `checkact: .*duplicate`
}

func (s *Store) RacyEager(ctx context.Context, id int, e string) error {
	m, err := s.db.Member.Query().Where(member.ID(id)).WithGuests().Only(ctx)
	if err != nil || len(m.Edges.Guests) >= 3 {
		return errRefused
	}
	return s.db.Member.Create().SetEmail(e).SetHostID(id).Exec(ctx) // want `checkact: .*limit exceeded`
}
