// The Once drops what an earlier run has left. What its first caller then stores is no refill.

package lazysetup

import (
	"context"
	"sync"

	"github.com/redis/go-redis/v9"
)

type Inbox struct {
	RDB  *redis.Client
	once sync.Once
}

func (in *Inbox) Add(ctx context.Context, mail string) error {
	in.once.Do(func() { in.RDB.Del(ctx, "unread") })
	return in.RDB.SAdd(ctx, "unread", mail).Err()
}

func (in *Inbox) IsUnread(ctx context.Context, mail string) bool {
	return in.RDB.SIsMember(ctx, "unread", mail).Val()
}
