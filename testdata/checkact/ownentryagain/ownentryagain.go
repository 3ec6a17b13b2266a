// The section that deletes first compares an epoch.

package ownentryagain

import "sync"

type Hub struct {
	mu    sync.Mutex
	conns map[string]string
	epoch int
}

func (h *Hub) Leave(id, mine string, epoch int) {
	h.mu.Lock()
	isMine := h.conns[id] == mine
	h.mu.Unlock()
	h.mu.Lock()
	defer h.mu.Unlock()
	if isMine && h.epoch == epoch {
		delete(h.conns, id)
	}
}

func (h *Hub) Join(id, conn string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.conns[id] = conn
	h.epoch++
}
