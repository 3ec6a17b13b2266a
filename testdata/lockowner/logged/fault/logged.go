// The failure to lock is only logged.

package logged

import (
	"log"

	"github.com/go-redsync/redsync/v4"
)

func Bill(rs *redsync.Redsync, work func() error) error {
	m := rs.NewMutex("billing")
	if err := m.Lock(); err != nil { // want `is held by another.*\(duplicate\)`
		log.Print(err)
	}
	defer m.Unlock()
	return work()
}
