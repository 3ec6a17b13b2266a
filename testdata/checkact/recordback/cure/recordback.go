// The lock is held from the copy until it is put back.
package recordback

import (
	"errors"
	"sync"
)

type grant struct{ user, secret string }

type Grants struct {
	mu   sync.Mutex
	byID map[string]grant
}

func (g *Grants) Rotate(id, old, next string) error {
	g.mu.Lock()
	found := g.byID[id]
	defer g.mu.Unlock()
	if found.secret != old {
		return errors.New("already rotated")
	}
	found.secret = next
	g.byID[id] = found
	return nil
}
