package lease_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/site/sitetest"
	"github.com/racevet/racevet/reference/lease"
)

func TestWaiterNeverWorksAndLeavesTheLock(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		assert.NoError(t, s.Locks.With(t.Context(), "key", func(ctx context.Context) error {
			impatient, cancel := context.WithTimeout(ctx, 30*time.Millisecond)
			defer cancel()
			assert.Error(t, s.Locks.With(impatient, "key", func(context.Context) error {
				t.Error("worked without the lock")
				return nil
			}))
			assert.EqualValues(t, 1, s.Shared.Exists(ctx, "key").Val())
			return nil
		}))
	})
}

func TestWorkEndsWithItsLease(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		err := lease.New(s.Shared.Client, 20*time.Millisecond).With(t.Context(), "key", func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		})
		assert.ErrorIs(t, err, context.DeadlineExceeded)
	})
}
