// Only errors other than "not obtained" stop the work.

package obtainederror

import (
	"context"
	"errors"
	"time"

	"github.com/bsm/redislock"
)

func Sweep(ctx context.Context, locks *redislock.Client, work func() error) error {
	lease, err := locks.Obtain(ctx, "sweep", time.Minute, nil) // want `is held by another.*\(duplicate\)`
	if err != nil && !errors.Is(err, redislock.ErrNotObtained) {
		return err
	}
	if lease != nil {
		defer lease.Release(ctx)
	}
	return work()
}
