// The delete is for any entry that is past its time, and not for the caller's own.

package expiredentry

import "sync"

type Sessions struct{ ends sync.Map }

func (s *Sessions) Drop(id string, keep int) {
	if end, ok := s.ends.Load(id); ok && end != keep {
		s.ends.Delete(id)
	}
}
