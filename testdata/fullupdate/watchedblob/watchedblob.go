// WATCH fails the write if the blob changed.

package watchedblob

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"
)

type prefs struct {
	Theme  string
	Online bool
}

func edit(ctx context.Context, rdb *redis.Client, user string, change func(*prefs)) error {
	key := "prefs:" + user
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		var p prefs
		if err := json.Unmarshal([]byte(tx.Get(ctx, key).Val()), &p); err != nil {
			return err
		}
		change(&p)
		raw, err := json.Marshal(p)
		if err != nil {
			return err
		}
		pipe := tx.TxPipeline()
		pipe.Set(ctx, key, raw, 0)
		_, err = pipe.Exec(ctx)
		return err
	}, key)
}

func Presence(ctx context.Context, rdb *redis.Client) error {
	for m := range rdb.Subscribe(ctx, "online").Channel() {
		if err := edit(ctx, rdb, m.Payload, func(p *prefs) { p.Online = true }); err != nil {
			return err
		}
	}
	return nil
}

func Theme(ctx context.Context, rdb *redis.Client, user, theme string) error {
	return edit(ctx, rdb, user, func(p *prefs) { p.Theme = theme })
}
