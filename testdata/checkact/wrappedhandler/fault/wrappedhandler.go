// A function that a library returns is put around the handler, which is still served to many at once.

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

func (s *shed) left() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spare
}

func (s *shed) take() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spare--
}

func main() {
	s := &shed{spare: 10}
	borrow := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if s.left() < 1 {
			http.Error(w, "all lent", http.StatusConflict)
			return
		}
		s.take() // want "limit exceeded"
	})
	http.Handle("/borrow", middleware.Timeout(time.Minute)(borrow))
	log.Print(http.ListenAndServe(":8080", nil))
}
