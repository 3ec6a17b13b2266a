// The lock is the coach's, as the cap is.

package lockkey

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/bsm/redislock"
)

func Book(ctx context.Context, db *sql.DB, locks *redislock.Client, coach, rider int) error {
	lock, err := locks.Obtain(ctx, fmt.Sprintf("book:%d", coach), time.Minute, nil)
	if err != nil {
		return err
	}
	defer lock.Release(ctx)
	var taken int
	if err := db.QueryRow("SELECT count(*) FROM rides WHERE coach = ?", coach).Scan(&taken); err != nil {
		return err
	}
	if taken >= 50 {
		return errors.New("full")
	}
	_, err = db.Exec("INSERT INTO rides (coach, rider) VALUES (?, ?)", coach, rider)
	return err
}
