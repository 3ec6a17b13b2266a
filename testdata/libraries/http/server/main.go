package main

import (
	"log"
	"net/http"
	"sync"
	"sync/atomic"
)

var (
	mu     sync.Mutex
	inside atomic.Int64
)

type serial struct{ next http.Handler }

func (s serial) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	mu.Lock()
	defer mu.Unlock()
	s.next.ServeHTTP(w, r)
}

func main() {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
		if inside.Load() < 10 {
			inside.Add(1)
		}
	})
	server := &http.Server{Addr: "localhost:8080", Handler: serial{mux}}
	log.Print(server.ListenAndServe())
}
