package store

import (
	"context"
	"database/sql"
	"errors"
)

type txKey struct{}

type conn interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

type DB struct{ Pool *sql.DB }

func (d DB) conn(ctx context.Context) conn {
	if tx, ok := ctx.Value(txKey{}).(*sql.Tx); ok {
		return tx
	}
	return d.Pool
}

func (d DB) Do(ctx context.Context, work func(context.Context) error) error {
	tx, err := d.Pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

func (d DB) Cars(ctx context.Context, lot string) (n int, err error) {
	err = d.conn(ctx).QueryRowContext(ctx, "SELECT count(*) FROM cars WHERE lot = ?", lot).Scan(&n)
	return
}

func (d DB) AddCar(ctx context.Context, lot string) error {
	_, err := d.conn(ctx).ExecContext(ctx, "INSERT INTO cars (lot) VALUES (?)", lot)
	return err
}
