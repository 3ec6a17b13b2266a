// Each function sets something in memory before its check. None of them keeps a second caller out.

package unelected

import (
	"log"
	"sync"
	"sync/atomic"

	"github.com/jmoiron/sqlx"
)

type Shop struct {
	db                      *sqlx.DB
	mu                      sync.Mutex
	busy                    atomic.Bool
	mode                    string
	warm, draining, grading bool
}

// The loser of the claim goes on.
func (s *Shop) AddBrand(name string) {
	if s.busy.CompareAndSwap(false, true) {
		log.Print("first caller")
	}
	var n int
	if s.db.Get(&n, "SELECT count(*) FROM brands WHERE name = $1", name) == nil && n == 0 {
		s.db.Exec("INSERT INTO brands (name) VALUES ($1)", name) // want "duplicate"
	}
}

// So does whoever finds the flag set.
func (s *Shop) AddColour(name string) {
	s.mu.Lock()
	if !s.warm {
		s.warm = true
	}
	s.mu.Unlock()
	var n int
	if s.db.Get(&n, "SELECT count(*) FROM colours WHERE name = $1", name) == nil && n == 0 {
		s.db.Exec("INSERT INTO colours (name) VALUES ($1)", name) // want "duplicate"
	}
}

// One field is tested, and another is set.
func (s *Shop) AddSize(name string) {
	s.mu.Lock()
	if s.draining {
		s.mu.Unlock()
		return
	}
	s.warm = true
	s.mu.Unlock()
	var n int
	if s.db.Get(&n, "SELECT count(*) FROM sizes WHERE name = $1", name) == nil && n == 0 {
		s.db.Exec("INSERT INTO sizes (name) VALUES ($1)", name) // want "duplicate"
	}
}

// The state that is set passes the test.
func (s *Shop) AddShape(name string) {
	s.mu.Lock()
	if s.mode == "closed" {
		s.mu.Unlock()
		return
	}
	s.mode = "open"
	s.mu.Unlock()
	var n int
	if s.db.Get(&n, "SELECT count(*) FROM shapes WHERE name = $1", name) == nil && n == 0 {
		s.db.Exec("INSERT INTO shapes (name) VALUES ($1)", name) // want "duplicate"
	}
}

func (s *Shop) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mode, s.draining = "closed", true
}

// The flag is tested and set under two holds of the lock.
func (s *Shop) AddGrade(name string) {
	s.mu.Lock()
	grading := s.grading
	s.mu.Unlock()
	if grading {
		return
	}
	s.mu.Lock()
	s.grading = true // want "used twice"
	s.mu.Unlock()
	var n int
	if s.db.Get(&n, "SELECT count(*) FROM grades WHERE name = $1", name) == nil && n == 0 {
		s.db.Exec("INSERT INTO grades (name) VALUES ($1)", name) // want "duplicate"
	}
}
