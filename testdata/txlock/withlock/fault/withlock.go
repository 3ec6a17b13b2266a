// The lock's wrapper is nested in the transaction's.

package withlock

import (
	"context"
	"errors"

	"github.com/go-redsync/redsync/v4"
	"github.com/uptrace/bun"
)

type Bunk struct {
	ID  int64 `bun:",pk"`
	Hut string
}

func withLock(rs *redsync.Redsync, name string, work func() error) error {
	m := rs.NewMutex(name)
	if err := m.Lock(); err != nil {
		return err
	}
	defer m.Unlock()
	return work()
}

func Stay(ctx context.Context, db *bun.DB, rs *redsync.Redsync, hut string) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		return withLock(rs, hut, func() error { // want "txlock.*limit exceeded"
			n, err := tx.NewSelect().Model((*Bunk)(nil)).Where("hut = ?", hut).Count(ctx)
			if err != nil {
				return err
			}
			if n >= 6 {
				return errors.New("hut is full")
			}
			_, err = tx.NewInsert().Model(&Bunk{Hut: hut}).Exec(ctx)
			return err
		})
	})
}
