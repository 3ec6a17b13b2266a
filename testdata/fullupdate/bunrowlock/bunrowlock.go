// The row is locked from the load to the write.

package bunrowlock

import (
	"context"

	"github.com/uptrace/bun"
)

type Gauge struct {
	ID    int64 `bun:",pk"`
	Stale bool
	Hits  int
}

func Expire(ctx context.Context, db *bun.DB, id int64) {
	go db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		g := &Gauge{ID: id}
		if err := tx.NewSelect().Model(g).WherePK().For("UPDATE").Scan(ctx); err != nil {
			return err
		}
		g.Stale = true
		_, err := tx.NewUpdate().Model(g).WherePK().Exec(ctx)
		return err
	})
}

func Hit(ctx context.Context, db *bun.DB, id int64) error {
	_, err := db.NewUpdate().Table("gauges").Set("hits = hits + 1").Where("id = ?", id).Exec(ctx)
	return err
}
