// A keyed mutex, taken through a helper that returns its release, spans both.

package keyedmutex

import (
	"sync"

	"github.com/jmoiron/sqlx"
)

type Service struct {
	locks sync.Map
	db    *sqlx.DB
}

func (s *Service) hold(key string) func() {
	v, _ := s.locks.LoadOrStore(key, &sync.Mutex{})
	mu := v.(*sync.Mutex)
	mu.Lock()
	return mu.Unlock
}

func (s *Service) Award(player string, points int) error {
	defer s.hold(player)()
	var score int
	if err := s.db.Get(&score, "SELECT score FROM ladders WHERE player = ?", player); err != nil {
		return err
	}
	_, err := s.db.Exec("UPDATE ladders SET score = ? WHERE player = ?", score+points, player)
	return err
}
