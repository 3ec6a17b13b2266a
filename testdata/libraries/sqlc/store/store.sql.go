// Code generated in the shape of sqlc's output. DO NOT EDIT.

package store

import (
	"context"
	"database/sql"
)

type DBTX interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

type Queries struct{ db DBTX }

func New(db DBTX) *Queries { return &Queries{db: db} }

func (q *Queries) WithTx(tx *sql.Tx) *Queries { return &Queries{db: tx} }

type Purse struct{ ID, Coins int64 }

const getPurse = `-- name: GetPurse :one
SELECT id, coins FROM purses WHERE id = $1`

func (q *Queries) GetPurse(ctx context.Context, id int64) (Purse, error) {
	var i Purse
	err := q.db.QueryRowContext(ctx, getPurse, id).Scan(&i.ID, &i.Coins)
	return i, err
}

const lockPurse = `-- name: LockPurse :one
SELECT id, coins FROM purses WHERE id = $1 FOR NO KEY UPDATE`

func (q *Queries) LockPurse(ctx context.Context, id int64) (Purse, error) {
	var i Purse
	err := q.db.QueryRowContext(ctx, lockPurse, id).Scan(&i.ID, &i.Coins)
	return i, err
}

const setCoins = `-- name: SetCoins :exec
UPDATE purses SET coins = $2 WHERE id = $1`

type SetCoinsParams struct{ ID, Coins int64 }

func (q *Queries) SetCoins(ctx context.Context, arg SetCoinsParams) error {
	_, err := q.db.ExecContext(ctx, setCoins, arg.ID, arg.Coins)
	return err
}
