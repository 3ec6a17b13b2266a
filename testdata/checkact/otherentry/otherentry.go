// The entry that is read is not the one that is written.

package otherentry

import (
	"errors"
	"sync"
)

type Seats struct{ taken sync.Map }

func (s *Seats) TakeAisle() error {
	if _, ok := s.taken.Load("window"); ok {
		return errors.New("the row is in use")
	}
	s.taken.Store("aisle", true)
	return nil
}
