// Command server runs the shop's API.
package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/bsm/redislock"
	"github.com/redis/go-redis/v9"

	"example.com/shop/api"
	"example.com/shop/shop"
	"example.com/shop/store"
)

func main() {
	db, err := store.Open(os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	locks := redislock.New(redis.NewClient(&redis.Options{Addr: os.Getenv("REDIS")}))
	log.Fatal(http.ListenAndServe("localhost:8080", api.Handler(&shop.Shop{Store: db, Locks: locks, Tariff: tariff})))
}

func tariff(context.Context) []shop.Tier {
	return []shop.Tier{{Name: "stalls", Cents: 4500}, {Name: "circle", Cents: 3000}}
}
