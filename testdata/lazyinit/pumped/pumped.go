// What the worker goes on writing while it serves is no step toward a finished value.

package pumped

import "sync"

type Room struct {
	mu   sync.Mutex
	last string
	In   chan string
}

type Hotel struct {
	mu    sync.Mutex
	rooms map[string]*Room
}

func (h *Hotel) Room(name string) (*Room, string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.rooms[name]
	if r == nil {
		r = &Room{In: make(chan string)}
		h.rooms[name] = r
		go func() {
			for text := range r.In {
				r.mu.Lock()
				r.last = text
				r.mu.Unlock()
			}
		}()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r, r.last
}
