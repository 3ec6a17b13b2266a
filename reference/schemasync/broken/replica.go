// Package broken is the schema sync with two faults: clearrebuild and loopreturn.
package broken

import (
	"context"

	"github.com/racevet/racevet/reference/schemasync"
)

// Replica locks while it creates tables, but not while it rebuilds the cache.
type Replica struct{ *schemasync.Cache }

// New returns a replica that has not started yet.
func New(cache *schemasync.Cache) *Replica { return &Replica{cache} }

// Start rebuilds the cache and creates the missing tables.
func (r *Replica) Start(ctx context.Context) error {
	if err := r.rebuild(ctx); err != nil {
		return err
	}
	return r.Locks.With(ctx, schemasync.LockKey, r.CreateMissing)
}

func (r *Replica) rebuild(ctx context.Context) error {
	if err := r.Redis.Del(ctx, schemasync.CacheKey).Err(); err != nil { // fault: clearrebuild
		return err
	}
	for _, source := range r.Sources {
		tables, err := source.Tables(ctx)
		if err != nil {
			return err
		}
		if len(tables) == 0 {
			return nil // fault: loopreturn
		}
		owners := make(map[string]string, len(tables))
		for _, table := range tables {
			owners[table] = source.Name
		}
		if err := r.Redis.HSet(ctx, schemasync.CacheKey, owners).Err(); err != nil {
			return err
		}
	}
	return nil
}
