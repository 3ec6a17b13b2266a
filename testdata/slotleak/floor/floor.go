// These moves give a slot back, and only take care to stop at zero.

package floor

import (
	"database/sql"
	"sync"
)

type Uplink struct {
	mu    sync.Mutex
	users int
}

func (u *Uplink) Join() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.users++
}

func (u *Uplink) Leave(notify func() error) error {
	u.mu.Lock()
	if u.users > 0 {
		u.users--
	}
	u.mu.Unlock()
	return notify()
}

func Enrol(db *sql.DB, course int) error {
	_, err := db.Exec("UPDATE courses SET taken = taken + 1 WHERE id = ?", course)
	return err
}

func Withdraw(db *sql.DB, course int, notify func() error) error {
	if _, err := db.Exec("UPDATE courses SET taken = taken - 1 WHERE id = ? AND taken > 0", course); err != nil {
		return err
	}
	return notify()
}
