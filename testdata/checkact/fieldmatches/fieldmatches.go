// A field of the entry is compared, which its successor may well share.

package fieldmatches

import "sync"

type conn struct{ room string }

type Hub struct{ conns sync.Map }

func (h *Hub) Evict(id, room string) {
	if c, ok := h.conns.Load(id); ok && c.(*conn).room == room {
		h.conns.Delete(id)
	}
}
