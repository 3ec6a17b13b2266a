// The mutex guards the handle among the goroutines of one call.

package localmutex

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

func Bump(ctx context.Context, pool *pgxpool.Pool, ids []int) error {
	level := pgx.TxOptions{IsoLevel: pgx.Serializable}
	return pgx.BeginTxFunc(ctx, pool, level, func(tx pgx.Tx) error {
		var mu sync.Mutex
		var g errgroup.Group
		for _, id := range ids {
			g.Go(func() error {
				mu.Lock()
				defer mu.Unlock()
				var rank int
				if err := tx.QueryRow(ctx, "SELECT rank FROM songs WHERE id = $1", id).Scan(&rank); err != nil {
					return err
				}
				_, err := tx.Exec(ctx, "UPDATE songs SET rank = $1 WHERE id = $2", rank*2, id)
				return err
			})
		}
		return g.Wait()
	})
}
