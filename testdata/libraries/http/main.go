package main

import (
	"log"
	"net/http"
	"sync"
	"sync/atomic"
)

var (
	mu                           sync.Mutex
	open, typed, wrapped, nested atomic.Int64
)

func serial(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		next.ServeHTTP(w, r)
	})
}

type door struct{}

func (door) ServeHTTP(http.ResponseWriter, *http.Request) {
	if typed.Load() < 10 {
		typed.Add(1) // want `checkact: .*limit exceeded`
	}
}

func main() {
	inner := http.NewServeMux()
	inner.HandleFunc("POST /inner/a", func(http.ResponseWriter, *http.Request) {
		if nested.Load() < 10 {
			nested.Add(1)
		}
	})
	http.Handle("/inner/", serial(http.StripPrefix("/v1", inner)))
	http.Handle("/typed", door{})
	http.HandleFunc("/open", func(http.ResponseWriter, *http.Request) {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
	})
	http.Handle("/wrapped", serial(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if wrapped.Load() < 10 {
			wrapped.Add(1)
		}
	})))
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
