// These deferred calls clean up, whatever they set on the way.

package teardown

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"sync"
	"time"
)

type Upload struct {
	closed bool
	digest string
}

func (u *Upload) Close() {
	if !u.closed {
		u.closed = true
	}
}

func (u *Upload) Store(sum func() (string, error)) error {
	defer u.Close()
	digest, err := sum()
	if err != nil {
		return err
	}
	u.digest = digest
	return nil
}

type Timer interface{ Took(time.Duration) }

type Hub struct {
	Cancel context.CancelFunc
	Timer  Timer
	db     *sql.DB
	links  sync.Map
	last   string
}

func (h *Hub) drop(id string) {
	h.links.Delete(id)
	h.db.Exec("UPDATE links SET state = 'gone' WHERE id = ?", id)
}

func (h *Hub) Serve(id string, serve func() error) error {
	defer h.drop(id)
	if err := serve(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (h *Hub) Ask(ask func() (string, error)) error {
	start := time.Now()
	defer h.Cancel()
	defer func() { h.Timer.Took(time.Since(start)) }()
	reply, err := ask()
	if err != nil {
		return err
	}
	h.last = reply
	return nil
}
