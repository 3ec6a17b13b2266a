// Checks and acts on sorted sets, hashes, bits and several watched keys.

package keykinds

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

var errRefused = errors.New("refused")

// Both callers get the jobs, as neither asks who has removed them.
func Due(ctx context.Context, rdb *redis.Client, now string) ([]string, error) {
	jobs, err := rdb.ZRangeByScore(ctx, "due", &redis.ZRangeBy{Min: "0", Max: now}).Result()
	if err != nil || len(jobs) == 0 {
		return nil, errRefused
	}
	return jobs, rdb.ZRem(ctx, "due", jobs).Err() // want `used twice`
}

func Bid(ctx context.Context, rdb *redis.Client, lot string, cents int) error {
	if top, _ := rdb.HGet(ctx, "lot:"+lot, "top").Int(); cents <= top {
		return errRefused
	}
	return rdb.HSet(ctx, "lot:"+lot, "top", cents).Err() // want `checkact`
}

func CheckIn(ctx context.Context, rdb *redis.Client, user string, day int64) error {
	if rdb.GetBit(ctx, "days:"+user, day).Val() == 1 {
		return errRefused
	}
	rdb.SetBit(ctx, "days:"+user, day, 1) // want `used twice`
	return rdb.IncrBy(ctx, "points:"+user, 5).Err()
}

// SETBIT gives the old bit, and so tells the loser.
func Visit(ctx context.Context, rdb *redis.Client, user string, day int64) error {
	if rdb.GetBit(ctx, "visits:"+user, day).Val() == 1 || rdb.SetBit(ctx, "visits:"+user, day, 1).Val() == 1 {
		return errRefused
	}
	return rdb.IncrBy(ctx, "stars:"+user, 5).Err()
}

// The contested key is the second that is watched.
func Buy(ctx context.Context, rdb *redis.Client, user, item string) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		if left, _ := tx.Get(ctx, "stock:"+item).Int(); left < 1 {
			return errRefused
		}
		_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.Decr(ctx, "stock:"+item).Err() })
		return err
	}, "cart:"+user, "stock:"+item)
}

// SADD tells the loser.
func Vote(ctx context.Context, rdb *redis.Client, poll, user string) error {
	if rdb.SIsMember(ctx, "voters:"+poll, user).Val() || rdb.SAdd(ctx, "voters:"+poll, user).Val() == 0 {
		return errRefused
	}
	return rdb.Incr(ctx, "votes:"+poll).Err()
}

func Accept(ctx context.Context, rdb *redis.Client, ride, driver string) error {
	if fields := rdb.HGetAll(ctx, "ride:"+ride).Val(); fields["state"] != "open" {
		return errRefused
	}
	return rdb.HSet(ctx, "ride:"+ride, map[string]any{"state": "taken", "driver": driver}).Err() // want `used twice`
}

func Spend(ctx context.Context, rdb *redis.Client, user string) error {
	if credit, _ := rdb.HGet(ctx, "wallet:"+user, "credit").Float64(); credit < 2.5 {
		return errRefused
	}
	return rdb.HIncrByFloat(ctx, "wallet:"+user, "credit", -2.5).Err() // want `limit exceeded`
}

// The test is about another field.
func Disable(ctx context.Context, rdb *redis.Client, link, user string) error {
	if rdb.HGetAll(ctx, "link:"+link).Val()["owner"] != user {
		return errRefused
	}
	return rdb.HSet(ctx, "link:"+link, "disabled", true).Err()
}
