// The slot belongs to a session, of whose counter the caller three layers out knows nothing.

package faraway

import (
	"errors"
	"sync/atomic"
)

type Hub struct{ open atomic.Int32 }

func (h *Hub) Hangup() { h.open.Add(-1) }

func (h *Hub) reserve() error {
	if h.open.Add(1) > 8 {
		h.open.Add(-1)
		return errors.New("busy")
	}
	return nil
}

func (h *Hub) dial(name string) error {
	if name == "" {
		return errors.New("no name")
	}
	return h.reserve()
}

func (h *Hub) connect(names []string) error {
	if len(names) == 0 {
		return errors.New("no peer")
	}
	return h.dial(names[0])
}

func (h *Hub) Start(names []string, announce func() error) error {
	if err := h.connect(names); err != nil {
		return err
	}
	return announce()
}
