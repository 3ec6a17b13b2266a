// The copy is changed in one of several ways before it is put back.
package recordback

import (
	"errors"
	"sync"
)

type grant struct{ secret, previous string }

type Grants struct {
	mu   sync.Mutex
	byID map[string]grant
}

func (g *Grants) Rotate(id, old, next string, keep bool) error {
	g.mu.Lock()
	found := g.byID[id]
	g.mu.Unlock()
	changed, err := rotated(found, old, next, keep)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.byID[id] = changed // want "lost update"
	return nil
}

func rotated(found grant, old, next string, keep bool) (grant, error) {
	if found.secret != old {
		return found, errors.New("already rotated")
	}
	if keep {
		found.previous = ""
		return found, nil
	}
	found.secret, found.previous = next, old
	return found, nil
}
