package rueidis

import (
	"context"
	"errors"

	"github.com/redis/rueidis"
)

var errRefused = errors.New("refused")

func Take(ctx context.Context, c rueidis.Client) error {
	if left, err := c.Do(ctx, c.B().Get().Key("stock").Build()).AsInt64(); err != nil || left <= 0 {
		return errRefused
	}
	return c.Do(ctx, c.B().Decr().Key("stock").Build()).Error() // want `checkact: .*stock.*limit exceeded`
}

var take = rueidis.NewLuaScript(`if tonumber(redis.call("GET", KEYS[1])) > 0 then return redis.call("DECR", KEYS[1]) end return -1`)

func TakeByScript(ctx context.Context, c rueidis.Client) error {
	return take.Exec(ctx, c, []string{"stock"}, nil).Error()
}

func TakeWatched(ctx context.Context, client rueidis.Client) error {
	return client.Dedicated(func(c rueidis.DedicatedClient) error {
		c.Do(ctx, c.B().Watch().Key("stock").Build())
		if left, err := c.Do(ctx, c.B().Get().Key("stock").Build()).AsInt64(); err != nil || left <= 0 {
			return errRefused
		}
		c.DoMulti(ctx, c.B().Multi().Build(), c.B().Decr().Key("stock").Build(), c.B().Exec().Build())
		return nil
	})
}

func Exclusively(ctx context.Context, c rueidis.Client, token string, work func()) error {
	err := c.Do(ctx, c.B().Set().Key("lock").Value(token).Nx().ExSeconds(30).Build()).Error()
	if err != nil {
		return errRefused
	}
	work()
	return c.Do(ctx, c.B().Del().Key("lock").Build()).Error() // want `lockowner:`
}
