package redigo

import (
	"context"
	"errors"

	"github.com/gomodule/redigo/redis"
)

var errRefused = errors.New("refused")

func Take(pool *redis.Pool) error {
	conn := pool.Get()
	defer conn.Close()
	if left, err := redis.Int(conn.Do("GET", "stock")); err != nil || left <= 0 {
		return errRefused
	}
	_, err := conn.Do("DECR", "stock") // want `checkact: .*limit exceeded`
	return err
}

func Visit(ctx context.Context, conn redis.Conn) error {
	n, err := redis.Int64(redis.DoContext(conn, ctx, "GET", "visits"))
	if err != nil && !errors.Is(err, redis.ErrNil) {
		return err
	}
	_, err = redis.DoContext(conn, ctx, "SETEX", "visits", 60, n+1) // want `checkact: .*lost update`
	return err
}

func TakeWatched(conn redis.Conn) error {
	if _, err := conn.Do("WATCH", "stock"); err != nil {
		return err
	}
	if left, err := redis.Int(conn.Do("GET", "stock")); err != nil || left <= 0 {
		return errRefused
	}
	conn.Send("MULTI")
	conn.Send("DECR", "stock")
	_, err := redis.Values(conn.Do("EXEC"))
	return err
}

func Exclusive(conn redis.Conn, token string) error {
	if _, err := redis.String(conn.Do("SET", "lock:a", token, "NX", "PX", 5000)); err != nil {
		return errRefused
	}
	defer conn.Do("DEL", "lock:a") // want `lockowner: .*DEL`
	_, err := conn.Do("INCR", "runs")
	return err
}

var release = redis.NewScript(1, `if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end`)

func ExclusiveWithToken(conn redis.Conn, token string) error {
	if reply, err := conn.Do("SET", "lock:b", token, "EX", 5, "NX"); err != nil || reply == nil {
		return errRefused
	}
	defer release.Do(conn, "lock:b", token)
	_, err := conn.Do("INCR", "runs")
	return err
}

var free = redis.NewScript(1, `if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

// A lost SET NX gives nil, and no error.
func BillByError(conn redis.Conn, token string) error {
	if _, err := conn.Do("SET", "billing", token, "NX", "EX", 30); err != nil { // want `lockowner:`
		return err
	}
	defer free.Do(conn, "billing", token)
	_, err := conn.Do("LPUSH", "bills", token)
	return err
}

func BillByReply(conn redis.Conn, token string) error {
	if reply, err := conn.Do("SET", "billing", token, "NX", "EX", 30); err != nil || reply == nil {
		return errRefused
	}
	defer free.Do(conn, "billing", token)
	_, err := conn.Do("LPUSH", "bills", token)
	return err
}
