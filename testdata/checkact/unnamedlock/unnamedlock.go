// One function locks by a constant, and the other by a text that is out of sight. The two may well be one lock.

package unnamedlock

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/bsm/redislock"
	"github.com/jmoiron/sqlx"
)

func book(db *sqlx.DB, hall int) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM seats WHERE hall = $1", hall) != nil || n >= 90 {
		return errors.New("full")
	}
	_, err := db.Exec("INSERT INTO seats (hall) VALUES ($1)", hall)
	return err
}

type Office struct {
	DB    *sqlx.DB
	Locks *redislock.Client
}

func (o *Office) Sell(ctx context.Context, hall int) error {
	lease, err := o.Locks.Obtain(ctx, "seats", time.Minute, nil)
	if err != nil {
		return err
	}
	defer lease.Release(ctx)
	return book(o.DB, hall)
}

func (o *Office) Give(ctx context.Context, hall int) error {
	lease, err := o.Locks.Obtain(ctx, os.Getenv("SEAT_LOCK"), time.Minute, nil)
	if err != nil {
		return err
	}
	defer lease.Release(ctx)
	var n int
	if o.DB.Get(&n, "SELECT count(*) FROM seats WHERE hall = $1", hall) != nil || n >= 95 {
		return errors.New("full")
	}
	_, err = o.DB.Exec("INSERT INTO seats (hall) VALUES ($1)", hall)
	return err
}
