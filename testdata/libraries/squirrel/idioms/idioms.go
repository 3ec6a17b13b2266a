// Package idioms has prefixes, suffixes, and the functions that run a builder on a handle.
package idioms

import (
	"context"
	"database/sql"
	"errors"

	sq "github.com/Masterminds/squirrel"
	"github.com/jackc/pgx/v5/pgxpool"
)

var errRefused = errors.New("refused")

var psql = sq.StatementBuilder.PlaceholderFormat(sq.Dollar)

type Store struct {
	db *sql.DB
	p  *pgxpool.Pool
}

const Schema = `CREATE TABLE users (id bigserial primary key, email text unique, nick text)`

func (s *Store) RacyExists(ctx context.Context, n, e string) error {
	var ok bool
	if err := psql.Select("1").Prefix("SELECT EXISTS (").From("users").Where(sq.Eq{"nick": n}).Suffix(")").RunWith(s.db).ScanContext(ctx, &ok); err != nil || ok {
		return errRefused
	}
	_, err := psql.Insert("users").SetMap(sq.Eq{"nick": n, "email": e}).RunWith(s.db).ExecContext(ctx) // want `checkact: .*duplicate`
	return err
}

func (s *Store) SafeAnd(ctx context.Context, n, e string) error {
	q, args := psql.Select("count(*)").From("users u").Where(sq.And{sq.Eq{"u.email": e}, sq.NotEq{"nick": nil}}).MustSql()
	var k int
	if err := s.p.QueryRow(ctx, q, args...).Scan(&k); err != nil || k > 0 {
		return errRefused
	}
	_, err := sq.ExecContextWith(ctx, s.db, psql.Insert("users").Columns("nick", "email").Values(n, e))
	return err
}

func (s *Store) RacyWith(ctx context.Context, n, e string) error {
	var k int
	if err := sq.QueryRowContextWith(ctx, sq.WrapStdSqlCtx(s.db), psql.Select("count(*)").From("users").Where(sq.Eq{"nick": n})).Scan(&k); err != nil || k > 0 {
		return errRefused
	}
	_, err := sq.ExecContextWith(ctx, s.db, psql.Insert("users").Columns("nick", "email").Values(n, e)) // want `checkact: .*duplicate`
	return err
}

func (s *Store) RacyLost(ctx context.Context, id, n int) error {
	var b int
	if err := psql.Select("balance").From("accounts").Where("id = ?", id).RunWith(s.db).QueryRow().Scan(&b); err != nil {
		return err
	}
	var v int
	return psql.Update("accounts").Set("balance", b+n).Where(sq.Eq{"id": id}).Suffix("RETURNING version").RunWith(s.db).ScanContext(ctx, &v) // want `checkact: .*lost update`
}

func (s *Store) SafeLost(ctx context.Context, id, n int) error {
	tx, _ := s.db.Begin()
	defer tx.Rollback()
	qb := psql.RunWith(tx)
	var b int
	if err := qb.Select("balance").From("accounts").Where("id = ?", id).Suffix("FOR UPDATE").Scan(&b); err != nil {
		return err
	}
	qb.Update("accounts").Set("balance", b+n).Where(sq.Eq{"id": id}).Exec()
	return tx.Commit()
}

func (s *Store) RacyKeyShare(ctx context.Context, id, n int) error {
	tx, _ := s.db.Begin()
	defer tx.Rollback()
	qb := psql.RunWith(tx)
	var b int
	if err := qb.Select("balance").From("accounts").Where("id = ?", id).Suffix("FOR KEY SHARE").Scan(&b); err != nil {
		return err
	}
	qb.Update("accounts").Set("balance", b+n).Where(sq.Eq{"id": id}).Exec() // want `checkact: .*lost update`
	return tx.Commit()
}

func (s *Store) RacyUpsert(ctx context.Context, id, n int) error {
	var b int
	psql.Select("balance").From("accounts").Where("id = ?", id).RunWith(s.db).Scan(&b)
	_, err := psql.Insert("accounts").Columns("id", "balance").Values(id, b+n).Suffix("ON CONFLICT (id) DO UPDATE SET balance = EXCLUDED.balance").RunWith(s.db).Exec() // want `checkact: .*lost update`
	return err
}
