// A record under a key is loaded and saved whole. Its other writers lose nothing.

package keyrivals

import (
	"context"

	"github.com/redis/go-redis/v9"
)

type Cart struct {
	Items int
	Note  string
}

// WATCH fails the save whoever else writes, even one that watches nothing.
func Annotate(ctx context.Context, rdb *redis.Client, id, note string) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		var cart Cart
		if err := tx.HGetAll(ctx, "cart:"+id).Scan(&cart); err != nil {
			return err
		}
		cart.Note = note
		_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.HSet(ctx, "cart:"+id, &cart).Err() })
		return err
	}, "cart:"+id)
}

func Add(ctx context.Context, rdb *redis.Client, id string) error {
	return rdb.HIncrBy(ctx, "cart:"+id, "items", 1).Err()
}

type Player struct {
	Level int
	Name  string
}

func Rename(ctx context.Context, rdb *redis.Client, id, name string) error {
	var player Player
	if err := rdb.HGetAll(ctx, "player:"+id).Scan(&player); err != nil {
		return err
	}
	player.Name = name
	return rdb.HSet(ctx, "player:"+id, &player).Err()
}

// The record does not have this field.
func Score(ctx context.Context, rdb *redis.Client, id string) error {
	return rdb.HIncrBy(ctx, "player:"+id, "score", 1).Err()
}
