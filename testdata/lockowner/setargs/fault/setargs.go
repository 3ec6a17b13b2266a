// SetArgs takes the lock with no expiry.

package setargs

import (
	"context"
	"crypto/rand"

	"github.com/redis/go-redis/v9"
)

const free = `if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) else return 0 end`

func Reindex(ctx context.Context, rdb *redis.Client, work func() error) error {
	token := rand.Text()
	if err := rdb.SetArgs(ctx, "reindex", token, redis.SetArgs{Mode: "NX"}).Err(); err != nil { // want `without an expiry.*\(orphan\)`
		return err
	}
	defer rdb.Eval(ctx, free, []string{"reindex"}, token)
	return work()
}
