// The handler behind a library's middleware tests and takes under one lock.

package main

import (
	"log"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/chi/v5/middleware"
)

type shed struct {
	mu    sync.Mutex
	spare int
}

func (s *shed) take() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spare < 1 {
		return false
	}
	s.spare--
	return true
}

func main() {
	s := &shed{spare: 10}
	borrow := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if !s.take() {
			http.Error(w, "all lent", http.StatusConflict)
		}
	})
	http.Handle("/borrow", middleware.Timeout(time.Minute)(borrow))
	log.Print(http.ListenAndServe(":8080", nil))
}
