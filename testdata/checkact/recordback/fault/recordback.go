// A record is copied out under the lock, tested and changed, and put back under it again.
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
	g.mu.Unlock()
	if found.secret != old {
		return errors.New("already rotated")
	}
	found.secret = next
	g.mu.Lock()
	defer g.mu.Unlock()
	g.byID[id] = found // want "lost update"
	return nil
}
