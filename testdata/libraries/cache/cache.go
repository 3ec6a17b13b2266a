package cache

import (
	"errors"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/patrickmn/go-cache"
)

var errRefused = errors.New("refused")

type Guard struct {
	nonces, tries, pages *cache.Cache
	seen                 *lru.Cache[string, bool]
}

func (g *Guard) Use(nonce string) error {
	if _, found := g.nonces.Get(nonce); found {
		return errRefused
	}
	g.nonces.Set(nonce, true, time.Minute) // want `checkact: .*used twice`
	return nil
}

func (g *Guard) UseOnce(nonce string) error {
	if _, found := g.nonces.Get(nonce); found {
		return errRefused
	}
	return g.nonces.Add(nonce, true, time.Minute)
}

func (g *Guard) Try(user string) error {
	if n, found := g.tries.Get(user); found && n.(uint) >= 5 {
		return errRefused
	}
	g.tries.IncrementUint(user, 1) // want `checkact: .*limit exceeded`
	return nil
}

// Two callers may both render the page, which does no harm.
func (g *Guard) Page(name string, render func(string) string) string {
	if page, found := g.pages.Get(name); found {
		return page.(string)
	}
	page := render(name)
	g.pages.SetDefault(name, page)
	return page
}

func (g *Guard) See(id string) error {
	if g.seen.Contains(id) {
		return errRefused
	}
	g.seen.Add(id, true) // want `checkact: .*used twice`
	return nil
}

func (g *Guard) SeeOnce(id string) error {
	if found, _ := g.seen.ContainsOrAdd(id, true); found {
		return errRefused
	}
	return nil
}
