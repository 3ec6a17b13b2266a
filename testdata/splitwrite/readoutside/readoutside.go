// Only a read goes through the outer handle.

package readoutside

import (
	"context"

	"github.com/uptrace/bun"
)

type Fee struct {
	ID    int64 `bun:",pk"`
	Cents int
}

type Charge struct {
	ID    int64 `bun:",pk,autoincrement"`
	Cents int
}

func Levy(ctx context.Context, db *bun.DB) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		var fee Fee
		if err := db.NewSelect().Model(&fee).Limit(1).Scan(ctx); err != nil {
			return err
		}
		_, err := db.NewInsert().Conn(tx).Model(&Charge{Cents: fee.Cents}).Exec(ctx)
		return err
	})
}
