package redis9

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

var errRefused = errors.New("refused")

func Take(ctx context.Context, rdb redis.UniversalClient) error {
	if left, err := rdb.Get(ctx, "stock").Int(); err != nil || left <= 0 {
		return errRefused
	}
	return rdb.Decr(ctx, "stock").Err() // want `checkact: .*stock.*limit exceeded`
}

func TakeWatched(ctx context.Context, rdb *redis.Client) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		if left, err := tx.Get(ctx, "stock").Int(); err != nil || left <= 0 {
			return errRefused
		}
		_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Decr(ctx, "stock").Err() })
		return err
	}, "stock")
}

func TakeByName(ctx context.Context, rdb *redis.Client, item string) error {
	if left, err := rdb.Do(ctx, "hget", "shelf", item).Int(); err != nil || left <= 0 {
		return errRefused
	}
	return rdb.HIncrBy(ctx, "shelf", item, -1).Err() // want `checkact: .*shelf.*limit exceeded`
}

func Blocked(ctx context.Context, rdb *redis.Client, who string) bool {
	return rdb.SIsMember(ctx, "blocked", who).Val()
}

func Block(ctx context.Context, rdb *redis.Client, all []string) error {
	p := rdb.Pipeline()
	p.Del(ctx, "blocked") // want `clearrebuild:`
	for _, who := range all {
		p.SAdd(ctx, "blocked", who)
	}
	_, err := p.Exec(ctx)
	return err
}

func BlockAtOnce(ctx context.Context, rdb *redis.Client, all []string) error {
	p := rdb.TxPipeline()
	p.Del(ctx, "blocked")
	for _, who := range all {
		p.SAdd(ctx, "blocked", who)
	}
	_, err := p.Exec(ctx)
	return err
}

func Exclusive(ctx context.Context, rdb *redis.Client, token string) error {
	if won, err := rdb.SetNX(ctx, "lock:a", token, time.Minute).Result(); err != nil || !won {
		return errRefused
	}
	defer rdb.Del(ctx, "lock:a") // want `lockowner: .*DEL`
	return rdb.Incr(ctx, "runs").Err()
}

var release = redis.NewScript(`if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) end return 0`)

func ExclusiveWithToken(ctx context.Context, rdb *redis.Client, token string) error {
	if err := rdb.SetArgs(ctx, "lock:b", token, redis.SetArgs{Mode: "NX", TTL: time.Minute}).Err(); err != nil {
		return errRefused
	}
	defer release.Run(ctx, rdb, []string{"lock:b"}, token)
	return rdb.Incr(ctx, "runs").Err()
}

// With no keys, no WATCH is sent.
func TakeWatchingNothing(ctx context.Context, rdb *redis.Client) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		if left, err := tx.Get(ctx, "oars").Int(); err != nil || left <= 0 {
			return errRefused
		}
		_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Decr(ctx, "oars").Err() }) // want `checkact: .*oars.*limit exceeded`
		return err
	})
}

// The client's pipeline takes another connection than the one that watches.
func TakeElsewhere(ctx context.Context, rdb *redis.Client) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		if left, err := tx.Get(ctx, "sails").Int(); err != nil || left <= 0 {
			return errRefused
		}
		_, err := rdb.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Decr(ctx, "sails").Err() }) // want `checkact: .*sails.*limit exceeded`
		return err
	}, "sails")
}

func Throttle(ctx context.Context, rdb *redis.Client, who string) error {
	if left, err := rdb.TTL(ctx, "sent:"+who).Result(); err != nil || left > 0 {
		return errRefused
	}
	rdb.Set(ctx, "sent:"+who, 1, time.Minute) // want `checkact: .*sent:.*used twice`
	return rdb.LPush(ctx, "outbox", who).Err()
}

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

// A new key has no time to keep.
func Bill(ctx context.Context, rdb *redis.Client, token string) error {
	if won, err := rdb.SetNX(ctx, "billing", token, redis.KeepTTL).Result(); err != nil || !won { // want `lockowner:`
		return errRefused
	}
	defer free.Run(ctx, rdb, []string{"billing"}, token)
	return rdb.LPush(ctx, "bills", token).Err()
}
