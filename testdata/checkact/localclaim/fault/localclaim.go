// The program takes a distributed lock, so it has replicas. A claim in one process's cache keeps no other process out.

package localclaim

import (
	"context"
	"errors"
	"time"

	"github.com/bsm/redislock"
	"github.com/jmoiron/sqlx"
	"github.com/patrickmn/go-cache"
)

var claims = cache.New(time.Minute, time.Minute)

func Refund(db *sqlx.DB, id string) error {
	if err := claims.Add("refund:"+id, true, time.Hour); err != nil {
		return err
	}
	var state string
	if db.Get(&state, "SELECT state FROM payments WHERE id = $1", id) != nil || state != "taken" {
		return errors.New("refused")
	}
	_, err := db.Exec("UPDATE payments SET state = 'refunded' WHERE id = $1", id) // want "used twice"
	return err
}

func Report(ctx context.Context, locks *redislock.Client) error {
	lease, err := locks.Obtain(ctx, "report", time.Minute, nil)
	if err != nil {
		return err
	}
	return lease.Release(ctx)
}
