// Two makers each go on with an entry of their own, and the viewers of one are lost.

package statefulentry

import "sync"

type stream struct{ viewers []string }

type Streams struct {
	mu      sync.Mutex
	running map[string]*stream
}

func (s *Streams) Watch(name, viewer string) {
	s.mu.Lock()
	found := s.running[name]
	s.mu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	if found == nil {
		found = new(stream)
		s.running[name] = found // want "duplicate"
	}
	found.viewers = append(found.viewers, viewer)
}
