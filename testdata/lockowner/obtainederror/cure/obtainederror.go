// Every error does.

package obtainederror

import (
	"context"
	"time"

	"github.com/bsm/redislock"
)

func Sweep(ctx context.Context, locks *redislock.Client, work func() error) error {
	lease, err := locks.Obtain(ctx, "sweep", time.Minute, nil)
	if err != nil {
		return err
	}
	if lease != nil {
		defer lease.Release(ctx)
	}
	return work()
}
