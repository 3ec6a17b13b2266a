// A member test refuses, or else the member is added and the gift sent.

package setmember

import (
	"context"

	"github.com/nats-io/nats.go"
	"github.com/redis/go-redis/v9"
)

func Welcome(ctx context.Context, rdb *redis.Client, nc *nats.Conn, user string) error {
	if rdb.SIsMember(ctx, "welcomed", user).Val() {
		return nil
	}
	rdb.SAdd(ctx, "welcomed", user) // want "checkact.*used twice"
	return nc.Publish("gift", []byte(user))
}
