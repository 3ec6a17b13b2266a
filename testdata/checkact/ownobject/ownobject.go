// Each request works on an object that it has made itself, and on a key that no other has.
package ownobject

import (
	"crypto/rand"
	"errors"
	"net/http"
	"sync"
)

type upload struct{ parts int }

type Server struct {
	mu      sync.Mutex
	latest  *upload
	tickets sync.Map
}

func (s *Server) begin() error {
	u := &upload{}
	s.mu.Lock()
	s.latest = u
	s.mu.Unlock()
	if u.parts >= 100 {
		return errors.New("too many parts")
	}
	u.parts++
	id := rand.Text()
	if _, taken := s.tickets.Load(id); taken {
		return errors.New("collision")
	}
	s.tickets.Store(id, true)
	return nil
}

func (s *Server) ServeHTTP(http.ResponseWriter, *http.Request) { _ = s.begin() }
