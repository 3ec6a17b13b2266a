package redis6

import (
	"errors"

	"github.com/go-redis/redis"
)

var errRefused = errors.New("refused")

func Take(rdb *redis.Client) error {
	if left, err := rdb.Get("stock").Int64(); err != nil || left <= 0 {
		return errRefused
	}
	return rdb.Decr("stock").Err() // want `checkact: .*stock.*limit exceeded`
}

// In this version, the pipeline of a Watch is MULTI.
func TakeWatched(rdb *redis.Client) error {
	return rdb.Watch(func(tx *redis.Tx) error {
		if left, err := tx.Get("stock").Int64(); err != nil || left <= 0 {
			return errRefused
		}
		_, err := tx.Pipelined(func(p redis.Pipeliner) error { return p.Decr("stock").Err() })
		return err
	}, "stock")
}
