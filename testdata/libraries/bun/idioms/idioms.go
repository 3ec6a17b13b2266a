// Package idioms has bun's own placeholders, conflict clauses and relations.
package idioms

import (
	"context"
	"database/sql"
	"errors"

	"github.com/uptrace/bun"
)

var errRefused = errors.New("refused")

type User struct {
	bun.BaseModel `bun:"table:users,alias:u"`
	ID            int64  `bun:",pk,autoincrement"`
	Email         string `bun:",unique"`
	Nick          string
	Org           int64
}

type Account struct {
	ID      int64 `bun:",pk"`
	Balance int64
	Version int
}

type Stock struct {
	ID  int64  `bun:",pk"`
	Sku string `bun:",unique"`
	Qty int
}

type Store struct{ db *bun.DB }

func (s *Store) SafeIdent(ctx context.Context, e string) error {
	ok, err := s.db.NewSelect().Model((*User)(nil)).Where("? = ?", bun.Ident("email"), e).Exists(ctx)
	if err != nil || ok {
		return errRefused
	}
	_, err = s.db.NewInsert().Model(&User{Email: e}).Exec(ctx)
	return err
}

func (s *Store) RacyIdent(ctx context.Context, n, e string) error {
	ok, err := s.db.NewSelect().Model((*User)(nil)).Where("? = ?", bun.Ident("nick"), n).Exists(ctx)
	if err != nil || ok {
		return errRefused
	}
	_, err = s.db.NewInsert().Model(&User{Nick: n, Email: e}).Exec(ctx) // want `checkact: .*duplicate`
	return err
}

func (s *Store) RacyAlias(ctx context.Context, n, e string) error {
	u := new(User)
	err := s.db.NewSelect().Model(u).Where("?TableAlias.nick = ?", n).Limit(1).Scan(ctx)
	if !errors.Is(err, sql.ErrNoRows) {
		return errRefused
	}
	_, err = s.db.NewInsert().Model(&User{Nick: n, Email: e}).Exec(ctx) // want `checkact: .*duplicate`
	return err
}

func (s *Store) RacyGroup(ctx context.Context, n, e string) error {
	ok, err := s.db.NewSelect().Model((*User)(nil)).WhereGroup(" AND ", func(q *bun.SelectQuery) *bun.SelectQuery { return q.Where("nick = ?", n) }).Exists(ctx)
	if err != nil || ok {
		return errRefused
	}
	_, err = s.db.NewInsert().Model(&User{Nick: n, Email: e}).Exec(ctx) // want `checkact: .*duplicate`
	return err
}

func load(ctx context.Context, db bun.IDB, id int64, lock bool) (*Account, error) {
	a := &Account{ID: id}
	q := db.NewSelect().Model(a).WherePK()
	if lock {
		q = q.For("UPDATE")
	}
	return a, q.Scan(ctx)
}

func (s *Store) SafeCas(ctx context.Context, id, n int64) error {
	a, err := load(ctx, s.db, id, false)
	if err != nil {
		return err
	}
	a.Balance += n
	r, err := s.db.NewUpdate().Model(a).Set("balance = ?balance").Set("version = version + 1").Where("id = ?id AND version = ?version").Exec(ctx)
	if k, _ := r.RowsAffected(); k == 0 {
		return errRefused
	}
	return err
}

func (s *Store) RacyNamed(ctx context.Context, id, n int64) error {
	a, err := load(ctx, s.db, id, false)
	if err != nil {
		return err
	}
	a.Balance += n
	_, err = s.db.NewUpdate().Model(a).Set("balance = ?balance").Where("id = ?id").Exec(ctx) // want `checkact: .*lost update`
	return err
}

func (s *Store) RacyUpsert(ctx context.Context, sku string, n int) error {
	var st Stock
	s.db.NewSelect().Model(&st).Where("sku = ?", sku).Scan(ctx)
	_, err := s.db.NewInsert().Model(&Stock{Sku: sku, Qty: st.Qty + n}).On("CONFLICT (sku) DO UPDATE").Set("qty = EXCLUDED.qty").Exec(ctx) // want `checkact: .*lost update`
	return err
}

func (s *Store) SafeUpsert(ctx context.Context, sku string, n int) error {
	var st Stock
	s.db.NewSelect().Model(&st).Where("sku = ?", sku).Scan(ctx)
	_, err := s.db.NewInsert().Model(&Stock{Sku: sku, Qty: n}).On("CONFLICT (sku) DO UPDATE").Set("qty = stock.qty + EXCLUDED.qty").Exec(ctx)
	return err
}

type Boat struct {
	ID   int64   `bun:",pk"`
	Crew []*Hand `bun:"rel:has-many,join:id=vessel_id"`
}

type Hand struct {
	ID       int64 `bun:",pk"`
	VesselID int64
}

func (s *Store) RacyRelation(ctx context.Context, id int64) error {
	var b Boat
	if err := s.db.NewSelect().Model(&b).Relation("Crew").Where("id = ?", id).Scan(ctx); err != nil || len(b.Crew) >= 4 {
		return errRefused
	}
	_, err := s.db.NewInsert().Model(&Hand{VesselID: id}).Exec(ctx) // want `checkact: .*limit exceeded`
	return err
}
