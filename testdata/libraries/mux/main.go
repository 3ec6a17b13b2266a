package main

import (
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/gorilla/mux"
	"github.com/julienschmidt/httprouter"
)

var (
	mu                  sync.Mutex
	open, plain, locked atomic.Int64
)

func serial(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		next.ServeHTTP(w, r)
	})
}

func main() {
	r := mux.NewRouter()
	r.HandleFunc("/open", func(http.ResponseWriter, *http.Request) {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
	}).Methods("POST")
	admin := r.PathPrefix("/admin").Subrouter()
	admin.Use(serial)
	admin.HandleFunc("/locked", func(http.ResponseWriter, *http.Request) {
		if locked.Load() < 10 {
			locked.Add(1)
		}
	})
	httprouter.New().POST("/plain", func(http.ResponseWriter, *http.Request, httprouter.Params) {
		if plain.Load() < 10 {
			plain.Add(1) // want `checkact: .*limit exceeded`
		}
	})
}
