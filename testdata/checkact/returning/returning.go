// The conditional update reports through RETURNING, so the early check is a courtesy.

package returning

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Use(ctx context.Context, pool *pgxpool.Pool, code string) (owner string, err error) {
	var used bool
	if err := pool.QueryRow(ctx, "SELECT used FROM passes WHERE code = $1", code).Scan(&used); err != nil {
		return "", err
	}
	if used {
		return "", errors.New("used")
	}
	err = pool.QueryRow(ctx, "UPDATE passes SET used = true WHERE code = $1 AND NOT used RETURNING owner", code).Scan(&owner)
	return owner, err
}
