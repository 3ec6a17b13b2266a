package sched

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/racevet/racevet/racetest/internal/stacks"
)

// Trial is a scenario that has been set up, and is ready to run once.
type Trial struct {
	Actors []func(context.Context) (string, error)
	// Compare asks for the changes that the order makes to the stores.
	Compare bool
	// Judge describes the damage of an order that has ended, or returns "".
	Judge func(context.Context, *Order) (string, error)
}

// Config is what a session explores, and how far.
type Config struct {
	Setup      func(context.Context) (Trial, error)
	Faults     Fault
	MaxOrders  int
	Timeout    time.Duration
	EveryOrder bool
	KeepGoing  bool
}

// Session is the exploration of one scenario.
type Session struct {
	Config
	learned  lessons
	actors   []int
	openings map[string]string // the first steps of each actor

	stores  sync.Map    // *Store to nothing: those that the actors have used
	driving atomic.Bool // actors are running, and neither a set-up nor an invariant
	failure atomic.Pointer[error]
	hidden  atomic.Pointer[string]
	stepped atomic.Bool

	keeping sync.Mutex
	kept    map[*Store]*kept
}

type kept struct {
	io.Closer
	user *Run
}

// Open starts a session.
func Open(config Config) (*Session, error) {
	s := &Session{Config: config, kept: map[*Store]*kept{}, openings: map[string]string{}}
	registry.sessions.Store(s, nil)
	registry.active.Add(1)
	return s, stacks.ShowOwners()
}

// Close ends the session.
func (s *Session) Close() {
	s.release(nil)
	for _, id := range s.actors {
		registry.actors.Delete(id)
	}
	registry.sessions.Delete(s)
	registry.active.Add(-1)
}

// release closes the adapters' resources, except those that a run has used.
func (s *Session) release(except *Run) {
	s.keeping.Lock()
	defer s.keeping.Unlock()
	for store, resource := range s.kept {
		if resource.user != except {
			_ = resource.Close() // It has only read, so nothing can be lost.
			delete(s.kept, store)
		}
	}
}

// Hidden says how SQLite kept two actors apart where a server might not, or returns "".
func (s *Session) Hidden() string {
	if how := s.hidden.Load(); how != nil {
		return *how
	}
	return ""
}

// Stepped reports whether any actor has taken a step.
func (s *Session) Stepped() bool { return s.stepped.Load() }

func (s *Session) fail(err error) { s.failure.CompareAndSwap(nil, &err) }

func (s *Session) err() error {
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// Guard runs the test's own code, such as its set-up, so that neither a hang nor a panic can stop the test.
func (s *Session) Guard(what string, body func() error) error {
	done := make(chan error, 1)
	go protect(what, body, func(err, crash error) {
		if crash != nil {
			err = crash
		}
		done <- err
	})
	select {
	case err := <-done:
		return err
	case <-time.After(s.Timeout):
		return fmt.Errorf("%w: %s has not returned within %v; it may be waiting for a lock that was never released", ErrStuck, what, s.Timeout)
	}
}

// protect runs body, and reports how it ended: with an error of its own, or by a crash.
func protect(what string, body func() error, report func(err, crash error)) {
	var err error
	crash := fmt.Errorf("%s ended its goroutine, as t.Fatal does", what)
	defer func() {
		if value := recover(); value != nil {
			crash = fmt.Errorf("%w in %s: %v\n\n%s", ErrPanic, what, value, debug.Stack())
		}
		report(err, crash)
	}()
	err, crash = body(), nil
}

// lesson is a kind of fact about a place in the code, which only running it reveals.
type lesson int

const (
	polls        lesson = iota // this attempt is repeated until it succeeds
	locks                      // the code after this step waits for something in memory
	sharesMemory               // it matters when an actor starts
	timer                      // a wait at this site ends by itself
	blocks                     // a wait at this site has outlasted its grace
)

type fact struct {
	lesson
	place string
}

// lessons is used only by the scheduler's goroutine.
type lessons struct {
	known map[fact]bool
	// edition counts the lessons that change which orders there are. The search starts again after each.
	edition int
}

func (l *lessons) has(kind lesson, place string) bool { return l.known[fact{kind, place}] }

func (l *lessons) add(kind lesson, place string) {
	if l.has(kind, place) {
		return
	}
	if l.known == nil {
		l.known = map[fact]bool{}
	}
	l.known[fact{kind, place}] = true
	if kind != blocks {
		l.edition++
	}
}
