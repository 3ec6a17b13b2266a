// Set-up does not look into the goroutines that it starts, so only the worker's own trace shows the release.

package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"

	"github.com/redis/go-redis/v9"
)

func start(ctx context.Context, rdb *redis.Client, name string) error {
	if rdb.Incr(ctx, "busy").Val() > 4 {
		rdb.Decr(ctx, "busy")
		return errors.New("busy")
	}
	go func() {
		_, _ = os.ReadFile(name)
		rdb.Decr(ctx, "busy")
	}()
	return os.WriteFile(name+".started", nil, 0o600)
}

func main() {
	log.Print(start(context.Background(), redis.NewClient(&redis.Options{}), os.Args[1]))
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
