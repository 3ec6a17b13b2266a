// Package idioms has an update whose columns are optional, as with sqlc.narg, and rows that scany scans.
package idioms

import (
	"context"
	"errors"

	"github.com/georgysavva/scany/v2/pgxscan"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Account struct{ Balance int64 }

type Changes struct {
	Balance pgtype.Int8
	Note    *string
}

func load(ctx context.Context, db *pgxpool.Pool, id int64) (account Account, err error) {
	rows, err := db.Query(ctx, "SELECT balance FROM accounts WHERE id = $1", id)
	if err == nil {
		err = pgxscan.ScanOne(&account, rows)
	}
	return account, err
}

func change(ctx context.Context, db *pgxpool.Pool, id int64, to Changes) error {
	const text = "UPDATE accounts SET balance = COALESCE($2::bigint, balance), note = COALESCE($3, note) WHERE id = $1"
	_, err := db.Exec(ctx, text, id, to.Balance, to.Note)
	return err
}

func Deposit(ctx context.Context, db *pgxpool.Pool, id, amount int64) error {
	account, err := load(ctx, db, id)
	if err != nil {
		return err
	}
	return change(ctx, db, id, Changes{Balance: pgtype.Int8{Int64: account.Balance + amount, Valid: true}}) // want `checkact: .*lost update`
}

// The balance is null, so it is left as it is.
func Annotate(ctx context.Context, db *pgxpool.Pool, id int64, note string) error {
	if account, err := load(ctx, db, id); err != nil || account.Balance == 0 {
		return errors.Join(err, errors.New("empty"))
	}
	return change(ctx, db, id, Changes{Note: &note})
}
