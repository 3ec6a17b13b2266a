// The middleware defers the handler so that it runs even if the copy fails. What the handler announces is its own work.

package main

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/nats-io/nats.go"
	"github.com/redis/go-redis/v9"
)

var (
	rdb    = redis.NewClient(&redis.Options{})
	bus, _ = nats.Connect(nats.DefaultURL)
)

func mirror(r *http.Request) error {
	return rdb.RPush(r.Context(), "mirror", r.URL.Path).Err()
}

func main() {
	router := chi.NewRouter()
	router.Use(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer next.ServeHTTP(w, r)
			if err := mirror(r); err != nil {
				return
			}
			rdb.Incr(r.Context(), "mirrored")
		})
	})
	router.Post("/beats", func(_ http.ResponseWriter, r *http.Request) { bus.Publish("beats", []byte("created")) })
	http.ListenAndServe("127.0.0.1:8080", router)
}
