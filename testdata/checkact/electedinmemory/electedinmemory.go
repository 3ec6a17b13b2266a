// Only the winner of a claim in memory comes to each check, so it has no rival.

package electedinmemory

import (
	"sync"
	"sync/atomic"

	"github.com/jmoiron/sqlx"
)

type Shop struct {
	db       *sqlx.DB
	mu       sync.Mutex
	indexing map[string]struct{}
	busy     atomic.Bool
}

func (s *Shop) Reindex() {
	if !s.busy.CompareAndSwap(false, true) {
		return
	}
	go func() {
		defer s.busy.Store(false)
		var n int
		if s.db.Get(&n, "SELECT count(*) FROM indexes WHERE name = 'goods'") == nil && n == 0 {
			s.db.Exec("INSERT INTO indexes (name) VALUES ('goods')")
		}
	}()
}

// The claim is an entry in a map, which was found missing under the same lock.
func (s *Shop) Crawl(site string) {
	s.mu.Lock()
	if _, running := s.indexing[site]; running {
		s.mu.Unlock()
		return
	}
	s.indexing[site] = struct{}{}
	s.mu.Unlock()
	var n int
	if s.db.Get(&n, "SELECT count(*) FROM sites WHERE host = $1", site) == nil && n == 0 {
		s.db.Exec("INSERT INTO sites (host) VALUES ($1)", site)
	}
}
