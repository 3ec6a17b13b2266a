// Each function reads a key and then writes one. Two callers at once do nothing that two in turn would not.

package harmlesskeys

import (
	"context"
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
	"go.etcd.io/bbolt"
)

var errRefused = errors.New("refused")

// The keys have one pattern, but belong to two users.
func Gift(ctx context.Context, rdb *redis.Client, from, to string) error {
	level, err := rdb.Get(ctx, "level:"+from).Int()
	if err != nil {
		return err
	}
	return rdb.Set(ctx, "level:"+to, level+1, 0).Err()
}

var take = redis.NewScript(`if tonumber(redis.call("GET", KEYS[1])) > 0 then return redis.call("DECR", KEYS[1]) end return -1`)

// The script makes the test again.
func Take(ctx context.Context, rdb *redis.Client, item string) error {
	if left, err := rdb.Get(ctx, "stock:"+item).Int(); err != nil || left < 1 {
		return errRefused
	}
	return take.Run(ctx, rdb, []string{"stock:" + item}).Err()
}

// The members of a set are listed, to be removed one by one.
func Evict(ctx context.Context, rdb *redis.Client, room string) error {
	names, err := rdb.SMembers(ctx, "room:"+room).Result()
	if err != nil || len(names) == 0 {
		return errRefused
	}
	return rdb.SRem(ctx, "room:"+room, names).Err()
}

// A list is filled on a miss, which is a cache and no marker.
func Warm(ctx context.Context, rdb *redis.Client, shop string) bool {
	if rdb.Exists(ctx, "aisles:"+shop).Val() > 0 {
		return false
	}
	rdb.SAdd(ctx, "aisles:"+shop, "front")
	return true
}

// What is deleted is a state, and no secret that the caller brings.
func Resume(ctx context.Context, rdb *redis.Client, feed string) error {
	if rdb.Get(ctx, "mode:"+feed).Val() != "paused" {
		return errRefused
	}
	return rdb.Del(ctx, "mode:"+feed).Err()
}

// What follows the delete makes no use of the value.
func Leave(ctx context.Context, rdb *redis.Client, user string) error {
	if err := rdb.Get(ctx, "online:"+user).Err(); err != nil {
		return err
	}
	rdb.Del(ctx, "online:"+user)
	return rdb.RPush(ctx, "departures", user).Err()
}

// A number is replaced by one that has nothing to do with the test.
func Configure(ctx context.Context, rdb *redis.Client, fan string, speed int) error {
	if current, err := rdb.Get(ctx, "speed:"+fan).Int(); err != nil || current > 100 {
		return errRefused
	}
	return rdb.Set(ctx, "speed:"+fan, speed, 0).Err()
}

// In an embedded database a key is a row, and to delete one twice does no harm.
func Forget(db *bbolt.DB, name []byte) (value []byte, err error) {
	db.View(func(tx *bbolt.Tx) error {
		value = tx.Bucket([]byte("pets")).Get(name)
		return nil
	})
	if value == nil {
		return nil, errRefused
	}
	return value, db.Update(func(tx *bbolt.Tx) error { return tx.Bucket([]byte("pets")).Delete(name) })
}

// A hit is the answer, and a miss stores one. The callers are told which it was.
func Slogan(ctx context.Context, rdb *redis.Client, team string) (string, bool) {
	if slogan, err := rdb.Get(ctx, "slogan:"+team).Result(); err == nil {
		return slogan, false
	}
	rdb.Set(ctx, "slogan:"+team, "go", time.Hour)
	return "go", true
}

// A table is asked on a miss, so the key is a cache even though it is given something else.
func Exists(ctx context.Context, db *sqlx.DB, rdb *redis.Client, name string) bool {
	if rdb.Exists(ctx, "known:"+name).Val() > 0 {
		return false
	}
	var id int
	db.Get(&id, "SELECT id FROM names WHERE name = $1", name)
	rdb.Set(ctx, "known:"+name, name, time.Hour)
	return true
}

// A state is one of several ways to the write, which stores what the caller brings.
func Status(ctx context.Context, rdb *redis.Client, user, status string, force bool) error {
	if rdb.Get(ctx, "status:"+user).Val() != "" && !force {
		return errRefused
	}
	return rdb.Set(ctx, "status:"+user, status, 0).Err()
}

// What was read is added to the key, which is no overwrite.
func Compound(ctx context.Context, rdb *redis.Client, user string) error {
	n, err := rdb.Get(ctx, "bonus:"+user).Int64()
	if err != nil {
		return err
	}
	return rdb.IncrBy(ctx, "bonus:"+user, n/10).Err()
}
