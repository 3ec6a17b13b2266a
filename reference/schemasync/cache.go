package schemasync

import (
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/reference/lease"
)

// Cache is what both forms share: the readers of the cache, which take it for the truth.
type Cache struct {
	Redis   *redis.Client
	Locks   *lease.Locker
	Sources []Source
}

// Locate names the source that holds a table.
func (c *Cache) Locate(ctx context.Context, table string) (source string, err error) {
	err = c.Locks.With(ctx, LockKey, func(ctx context.Context) error {
		source, err = c.Redis.HGet(ctx, CacheKey, table).Result()
		if errors.Is(err, redis.Nil) {
			return ErrUnknownTable
		}
		return err
	})
	return source, err
}

// CreateMissing creates the wanted tables that the cache lacks. The caller holds LockKey.
func (c *Cache) CreateMissing(ctx context.Context) error {
	for _, source := range c.Sources {
		for _, table := range source.Wanted {
			known, err := c.Redis.HExists(ctx, CacheKey, table.Name).Result()
			if err != nil {
				return err
			}
			if known {
				continue
			}
			if _, err := source.DB.ExecContext(ctx, table.DDL); err != nil {
				return fmt.Errorf("create %s in %s: %w", table.Name, source.Name, err)
			}
			if err := c.Redis.HSet(ctx, CacheKey, table.Name, source.Name).Err(); err != nil {
				return err
			}
		}
	}
	return nil
}
