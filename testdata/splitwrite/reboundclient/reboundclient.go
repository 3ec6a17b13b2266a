// A generic helper binds any of many stores to the transaction.

package reboundclient

import (
	"context"
	"database/sql"
)

type execer interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

type Binder interface{ Bind(execer) Binder }

type Parcels interface {
	Binder
	Remove(ctx context.Context, id int) error
}

type parcels struct{ db execer }

func NewParcels(db *sql.DB) Parcels { return &parcels{db} }

func (*parcels) Bind(db execer) Binder { return &parcels{db} }

func (p *parcels) Remove(ctx context.Context, id int) error {
	_, err := p.db.ExecContext(ctx, "DELETE FROM parcels WHERE id = $1", id)
	return err
}

type depots struct{ db execer }

func (*depots) Bind(db execer) Binder { return &depots{db} }

type routes struct{ db execer }

func (*routes) Bind(db execer) Binder { return &routes{db} }

type vans struct{ db execer }

func (*vans) Bind(db execer) Binder { return &vans{db} }

type crews struct{ db execer }

func (*crews) Bind(db execer) Binder { return &crews{db} }

func begin[T Binder](ctx context.Context, db *sql.DB, store T) (T, *sql.Tx, error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return store, nil, err
	}
	return store.Bind(tx).(T), tx, nil
}

func Drop(ctx context.Context, db *sql.DB, store Parcels, id int) error {
	store, tx, err := begin(ctx, db, store)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "INSERT INTO archive (parcel_id) VALUES ($1)", id); err != nil {
		return err
	}
	if err := store.Remove(ctx, id); err != nil {
		return err
	}
	return tx.Commit()
}
