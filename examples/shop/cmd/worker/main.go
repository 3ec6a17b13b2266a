// Command worker books the payments of the first region that it is given, and tidies all of them.
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/shop/store"
	"example.com/shop/worker"
)

func main() {
	var regions []*store.Store
	for _, dsn := range os.Args[1:] {
		db, err := store.Open(dsn)
		if err != nil {
			log.Fatal(err)
		}
		regions = append(regions, db)
	}
	if len(regions) == 0 {
		log.Fatal("usage: worker DSN...")
	}
	ctx := context.Background()
	go worker.Listen(ctx, redis.NewClient(&redis.Options{Addr: os.Getenv("REDIS")}), regions[0])
	for range time.Tick(time.Hour) {
		if err := worker.Tidy(ctx, regions); err != nil {
			log.Print(err)
		}
	}
}
