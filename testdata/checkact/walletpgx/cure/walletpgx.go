// The row stays locked from the test to the debit.

package walletpgx

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

var ErrFunds = errors.New("insufficient funds")

func Pay(ctx context.Context, pool *pgxpool.Pool, id, cents int64) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		var have int64
		if err := tx.QueryRow(ctx, "SELECT cents FROM purses WHERE id = $1 FOR UPDATE", id).Scan(&have); err != nil {
			return err
		}
		if have < cents {
			return ErrFunds
		}
		_, err := tx.Exec(ctx, "UPDATE purses SET cents = cents - $1 WHERE id = $2", cents, id)
		return err
	})
}
