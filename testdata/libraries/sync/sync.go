package sync

import (
	"errors"
	"sync"
)

var errTaken = errors.New("taken")

type Names struct {
	owners sync.Map
	mu     sync.RWMutex
	seats  int
}

func (n *Names) Claim(name, owner string) error {
	if _, ok := n.owners.Load(name); ok {
		return errTaken
	}
	n.owners.Store(name, owner) // want `checkact: .*duplicate.*LoadOrStore`
	return nil
}

func (n *Names) ClaimAtOnce(name, owner string) error {
	if _, loaded := n.owners.LoadOrStore(name, owner); loaded {
		return errTaken
	}
	return nil
}

func (n *Names) Seat() error {
	n.mu.RLock()
	full := n.seats >= 10
	n.mu.RUnlock()
	if full {
		return errTaken
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.seats++ // want `checkact: .*limit exceeded`
	return nil
}

func (n *Names) SeatLocked() error {
	if !n.mu.TryLock() {
		return errTaken
	}
	defer n.mu.Unlock()
	if n.seats >= 10 {
		return errTaken
	}
	n.seats++
	return nil
}

type Settings struct {
	once, keeping sync.Once
	text, kept    []byte
	err           error
	read          func() ([]byte, error)
}

func (s *Settings) Text() ([]byte, error) {
	var err error
	s.once.Do(func() { s.text, err = s.read() }) // want `lazyinit: the error of this Once`
	return s.text, err
}

func (s *Settings) Kept() ([]byte, error) {
	s.keeping.Do(func() { s.kept, s.err = s.read() })
	return s.kept, s.err
}
