// The script refuses a repeat, and enters the job in an index of due times. Nothing there runs out.

package index

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

var add = redis.NewScript(`if redis.call("GET", KEYS[1]) then return 0 end redis.call("ZADD", KEYS[2], ARGV[1], ARGV[2]) return 1`)

var postpone = redis.NewScript(`local due = redis.call("ZRANGE", KEYS[1], 0, 0)
if due[1] == nil then return 0 end
redis.call("ZADD", KEYS[1], ARGV[1], due[1]) return 1`)

func Submit(ctx context.Context, rdb *redis.Client, job string, due int) error {
	if added, err := add.Run(ctx, rdb, []string{"job:" + job, "due"}, due, job).Int(); err != nil || added == 0 {
		return errors.New("not added")
	}
	return os.WriteFile(job, nil, 0o600)
}

func Postpone(ctx context.Context, rdb *redis.Client, due int) error {
	if moved, err := postpone.Run(ctx, rdb, []string{"due"}, due).Int(); err != nil || moved == 0 {
		return errors.New("none is due")
	}
	return os.WriteFile("postponed", nil, 0o600)
}

var reset = redis.NewScript(`local due = redis.call("ZRANGE", KEYS[1], 0, 99)
for _, job in ipairs(due) do redis.call("ZADD", KEYS[1], 0, job) end
return #due`)

func Reset(ctx context.Context, rdb *redis.Client) error {
	if n, err := reset.Run(ctx, rdb, []string{"due"}).Int(); err != nil || n > 99 {
		return errors.New("not all are reset")
	}
	return os.WriteFile("reset", nil, 0o600)
}

func Finish(ctx context.Context, rdb *redis.Client, job string) error {
	return rdb.ZRem(ctx, "due", job).Err()
}

var join = redis.NewScript(`if redis.call("ZCARD", KEYS[1]) >= 9 then return 0 end redis.call("ZADD", KEYS[1], 0, ARGV[1]) return 1`)

// Join does count the members first.
func Join(ctx context.Context, rdb *redis.Client, player string) error {
	if joined, err := join.Run(ctx, rdb, []string{"lobby"}, player).Int(); err != nil || joined == 0 {
		return errors.New("full")
	}
	return os.WriteFile(player, nil, 0o600) // want "without giving back"
}

func Leave(ctx context.Context, rdb *redis.Client, player string) error {
	return rdb.ZRem(ctx, "lobby", player).Err()
}
