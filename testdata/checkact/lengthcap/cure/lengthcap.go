// A lease is held around both.

package lengthcap

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/bsm/redislock"
	"github.com/jmoiron/sqlx"
)

func Pin(ctx context.Context, db *sqlx.DB, locks *redislock.Client, board int, hidden bool) error {
	lease, err := locks.Obtain(ctx, "pins:"+strconv.Itoa(board), time.Minute, nil)
	if err != nil {
		return err
	}
	defer lease.Release(ctx)
	query := "SELECT id FROM pins WHERE board = ?"
	if !hidden {
		query += " AND hidden = 0"
	}
	var ids []int
	if err := db.SelectContext(ctx, &ids, query, board); err != nil {
		return err
	}
	if len(ids) >= 10 {
		return errors.New("too many pins")
	}
	db.MustExecContext(ctx, "INSERT INTO pins (board, hidden) VALUES (?, ?)", board, hidden)
	return nil
}
