// Two owners leave at once and the team has none; REPEATABLE READ allows that.

package lastadmin

import (
	"context"
	"database/sql"
	"errors"

	"github.com/uptrace/bun"
)

type Owner struct {
	ID     int64 `bun:",pk"`
	TeamID int64
}

func Leave(ctx context.Context, db *bun.DB, team, id int64) error {
	level := &sql.TxOptions{Isolation: sql.LevelRepeatableRead}
	return db.RunInTx(ctx, level, func(ctx context.Context, tx bun.Tx) error {
		n, err := tx.NewSelect().Model((*Owner)(nil)).Where("team_id = ?", team).Count(ctx)
		if err != nil {
			return err
		}
		if n <= 1 {
			return errors.New("last owner")
		}
		_, err = tx.NewDelete().Model((*Owner)(nil)).Where("id = ?", id).Exec(ctx) // want "limit exceeded"
		return err
	})
}
