// A handler makes the delete, which is not offered to importers as the other half of a lock.

package ownsweep

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
)

func Open(ctx context.Context, rdb *redis.Client, user string) bool {
	return rdb.SetNX(ctx, "session:"+user, rand.Text(), time.Hour).Val()
}

type Logout struct{ RDB *redis.Client }

func (l Logout) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	l.RDB.Del(r.Context(), "session:"+r.FormValue("user"))
}
