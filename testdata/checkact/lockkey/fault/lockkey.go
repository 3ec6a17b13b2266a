// The lock is each rider's own, and the cap is the coach's.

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
	lock, err := locks.Obtain(ctx, fmt.Sprintf("book:%d:%d", coach, rider), time.Minute, nil)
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
	_, err = db.Exec("INSERT INTO rides (coach, rider) VALUES (?, ?)", coach, rider) // want `is per rider, and the limit is per coach \(limit exceeded\); key the lock by coach`
	return err
}
