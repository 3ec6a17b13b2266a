// Package fixed is the schema sync done right.
package fixed

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/reference/schemasync"
)

// Replica rebuilds the cache under the lock that its readers take.
type Replica struct{ *schemasync.Cache }

// New returns a replica that has not started yet.
func New(cache *schemasync.Cache) *Replica { return &Replica{cache} }

// Start rebuilds the cache and creates the missing tables.
func (r *Replica) Start(ctx context.Context) error {
	return r.Locks.With(ctx, schemasync.LockKey, func(ctx context.Context) error {
		if err := r.rebuild(ctx); err != nil {
			return err
		}
		return r.CreateMissing(ctx)
	})
}

func (r *Replica) rebuild(ctx context.Context) error {
	owners := map[string]string{}
	for _, source := range r.Sources {
		tables, err := source.Tables(ctx)
		if err != nil {
			return err
		}
		// An empty source adds nothing, and the loop goes on to the next.
		for _, table := range tables {
			owners[table] = source.Name
		}
	}
	// One MULTI, so that neither a failure nor an expired lease exposes a partial cache.
	_, err := r.Redis.TxPipelined(ctx, func(multi redis.Pipeliner) error {
		multi.Del(ctx, schemasync.CacheKey)
		if len(owners) > 0 {
			multi.HSet(ctx, schemasync.CacheKey, owners)
		}
		return nil
	})
	return err
}
