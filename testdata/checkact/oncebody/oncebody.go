// Only one caller runs the body of a Once.

package oncebody

import (
	"sync"
	"sync/atomic"
)

type Server struct {
	once   sync.Once
	starts atomic.Int64
}

func (s *Server) Start() { s.once.Do(func() { s.starts.Store(s.starts.Load() + 1) }) }

func (s *Server) Restart() {
	before := s.starts.Load()
	s.once.Do(func() { s.starts.Store(before + 1) })
}
