// The result of SADD decides.

package setmember

import (
	"context"

	"github.com/nats-io/nats.go"
	"github.com/redis/go-redis/v9"
)

func Welcome(ctx context.Context, rdb *redis.Client, nc *nats.Conn, user string) error {
	if rdb.SAdd(ctx, "welcomed", user).Val() == 0 {
		return nil
	}
	return nc.Publish("gift", []byte(user))
}
