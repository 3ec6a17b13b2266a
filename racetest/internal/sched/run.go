package sched

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/racevet/racevet/racetest/internal/outcome"
	"github.com/racevet/racevet/racetest/internal/stacks"
)

const (
	maxMoves = 1000
	// unwindTime is how long the actors of an abandoned order get to return.
	unwindTime = time.Second
)

// Answer is how an actor ended.
type Answer struct {
	Text string
	Err  error
	// Faulted says that a fault was injected into one of its steps.
	Faulted bool
}

// Order is what happened in one run.
type Order struct {
	Token    string
	Timeline Timeline
	Answers  []Answer
	Changes  outcome.Changes
	Damage   string
	Waited   bool // an engine made a statement wait
}

// OrderError is an error that one order ran into.
type OrderError struct {
	Order *Order
	Err   error
}

func (e *OrderError) Unwrap() error { return e.Err }

func (e *OrderError) Error() string {
	return fmt.Sprintf("%v\n\nin order %s:\n\n%s", e.Err, e.Order.Token, e.Order.Timeline.Format(len(e.Order.Answers)))
}

type actor struct {
	id     int
	name   string
	run    *Run
	body   func(context.Context) (string, error)
	cancel context.CancelFunc

	started, returned bool
	ended             bool // it has returned, and its other goroutines have no step left
	root              int  // the goroutine that runs body
	answer            Answer
	lastStep          string // the shape of its latest move
	futile            map[string]futile
}

type heldLease struct {
	Lease
	holder *actor
}

type transaction struct {
	actor  *actor
	source string
	abort  func()
}

// Run is one order in progress.
type Run struct {
	session         *Session
	ctx             context.Context
	actors          []*actor
	compares        bool
	changes         outcome.Watcher
	changed         chan struct{}
	roots           sync.WaitGroup
	over, abandoned atomic.Bool

	// Only the scheduler's goroutine uses these.
	made     []string
	injected Fault
	opening  *actor // the one that the last move started
	rest     rest

	mu           sync.Mutex
	version      int // counts the updates
	moves        int
	turns        []*Turn
	leases       []heldLease
	transactions []*transaction
	order        Order
}

// update changes the state that the scheduler shares with the actors.
func (r *Run) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.version++
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *Run) log(line Line) int {
	r.order.Timeline = append(r.order.Timeline, line)
	return len(r.order.Timeline) - 1
}

func (r *Run) turnsIn(phases ...phase) []*Turn {
	return slices.DeleteFunc(slices.Clone(r.turns), func(t *Turn) bool { return !slices.Contains(phases, t.phase) })
}

func (r *Run) hasTurn(a *actor) bool {
	return slices.ContainsFunc(r.turns, func(t *Turn) bool { return t.caller.actor == a })
}

// chooser picks one of the possible moves. entangled says that an actor is waiting for another.
type chooser func(moves []move, entangled bool) (move, error)

// play runs the scenario once, from a fresh set-up. If only is not nil, it starts just those actors, and judges nothing.
func (s *Session) play(ctx context.Context, only []int, choose chooser) (*Order, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	trial, err := s.Setup(ctx)
	if err != nil {
		return nil, err
	}
	r := s.newRun(trial, only)
	defer s.release(r)
	order, err := r.perform(ctx, choose)
	if err == nil {
		err = s.Guard("reading the stored state", func() (err error) {
			order.Changes, err = r.changes.Changes(Bypass(ctx))
			return err
		})
	}
	if err == nil && only == nil {
		order.Damage, err = trial.Judge(ctx, order)
	}
	if err != nil {
		return nil, &OrderError{order, err}
	}
	return order, nil
}

func (s *Session) newRun(trial Trial, only []int) *Run {
	r := &Run{session: s, compares: trial.Compare, changed: make(chan struct{}, 1)}
	for i, body := range trial.Actors {
		a := &actor{id: int(registry.lastID.Add(1)), name: string(rune('A' + i)), run: r, body: body, futile: map[string]futile{}}
		if only != nil && !slices.Contains(only, i) {
			a.started, a.returned, a.ended = true, true, true
		}
		r.actors = append(r.actors, a)
		s.actors = append(s.actors, a.id)
		registry.actors.Store(a.id, a)
	}
	return r
}

// perform drives the actors to their end, and leaves no transaction open.
func (r *Run) perform(ctx context.Context, choose chooser) (*Order, error) {
	actorsContext, stop := context.WithCancel(ctx)
	defer stop()
	r.ctx = Bypass(actorsContext)
	r.session.driving.Store(true)
	err := r.drive(actorsContext, choose)
	r.session.driving.Store(false)
	if err == nil {
		err = r.leakedTransactions()
	}

	r.mu.Lock()
	order := r.order
	order.Timeline, order.Token = slices.Clone(order.Timeline), spell(r.made, len(r.actors))
	for _, a := range r.actors {
		order.Answers = append(order.Answers, a.answer)
	}
	r.mu.Unlock()

	r.abandoned.Store(err != nil)
	r.over.Store(true)
	if err != nil {
		stop()
		Within(unwindTime, r.roots.Wait)
		for _, open := range r.openTransactions() {
			Within(unwindTime, open.abort)
		}
	}
	return &order, err
}

func (r *Run) drive(ctx context.Context, choose chooser) error {
	for progress := time.Now(); ; {
		if err := r.settle(); err != nil {
			return err
		}
		moves, held, err := r.possibleMoves()
		switch {
		case err != nil:
		case r.finished():
			return nil
		case len(r.made) >= maxMoves:
			err = fmt.Errorf("%w: the order has not ended after %d steps; an actor may be looping", ErrStuck, maxMoves)
		case len(moves) > 0:
			var chosen move
			if chosen, err = choose(moves, r.rest.entangled); err == nil {
				err = r.make(ctx, chosen)
			}
			progress = time.Now()
		case time.Since(progress) > r.session.Timeout:
			err = r.stuck("deadlock: no actor can move")
		case len(held) > 0:
			err = r.unstick(held)
		default:
			r.idle(progress.Add(r.session.Timeout))
		}
		if err != nil {
			return err
		}
	}
}

// finished reports whether all actors have ended, and the rollbacks that this set off have too.
func (r *Run) finished() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.turns) == 0 && !slices.ContainsFunc(r.actors, func(a *actor) bool { return !a.ended })
}

func (r *Run) start(ctx context.Context, a *actor) {
	ctx, a.cancel = context.WithCancel(context.WithValue(ctx, actorKey{}, a))
	r.update(func() { a.started = true })
	ready := make(chan struct{})
	r.roots.Go(func() {
		ctx, text := stacks.Own(ctx, a.id), ""
		r.update(func() { a.root = stacks.Self().ID })
		close(ready)
		protect(a.name, func() (err error) {
			text, err = a.body(ctx)
			return err
		}, func(err, crash error) {
			if crash != nil {
				r.session.fail(crash)
			}
			r.update(func() {
				a.returned, a.answer.Text, a.answer.Err = true, text, err
				r.land(a.root)
			})
		})
	})
	<-ready
}

// endActors cancels the contexts of the actors that have nothing left to do, as net/http does after a request.
// It reports whether there were any. The actors must be at rest.
func (r *Run) endActors() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, a := range r.actors {
		busy := r.hasTurn(a) || r.rest.waitsOnLock(a)
		if a.returned && !a.ended && !busy {
			a.ended = true
			r.log(Line{Actor: a.name, Text: a.answer.String()})
			a.cancel()
			return true
		}
	}
	return false
}

// String spells the answer for a timeline.
func (a Answer) String() string {
	switch {
	case a.Err != nil:
		return "fails: " + a.Err.Error()
	case a.Text != "":
		return "answers " + a.Text
	}
	return "done"
}

func (r *Run) openTransactions() []*transaction {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.transactions)
}

func (r *Run) leakedTransactions() error {
	var leaks []error
	for _, open := range r.openTransactions() {
		leaks = append(leaks, fmt.Errorf("%w: %s", ErrStuck, open))
	}
	return errors.Join(leaks...)
}

func (t *transaction) String() string {
	return fmt.Sprintf("%s has ended, and left the transaction open that it began at %s", t.actor.name, t.source)
}

// stuck says what each actor is waiting for.
func (r *Run) stuck(headline string) error {
	goroutines := stacks.All()
	r.mu.Lock()
	defer r.mu.Unlock()
	lines := []string{fmt.Sprintf("%s (waited %v)", headline, r.session.Timeout)}
	inStep := map[int]bool{}
	for _, t := range r.turns {
		how := map[phase]string{pending: "is about to run", flying: "is running"}[t.phase]
		if t.waited {
			how = "is blocked by the database in"
		} else if t.caller.actor.futile[t.attempt].times > 0 || (t.phase == pending && t.Ready != nil) {
			how = "waits in vain at"
		}
		lines = append(lines, fmt.Sprintf("%s %s %s (%s)", t.caller.actor.name, how, Printable(t.Text), t.source))
		inStep[t.caller.goroutine] = true
	}
	for _, g := range goroutines {
		a, frames := r.owner(g), g.Frames()
		if a == nil || inStep[g.ID] || (g.ID != a.root && len(frames.Users()) == 0) {
			continue
		}
		reason := g.Reason
		if strings.Contains(frames.Site(), "database/sql/") {
			reason = "the queue for a pooled connection"
		}
		lines = append(lines, fmt.Sprintf("%s is at %s, in %s", a.name, frames.Users().Source(), reason))
	}
	for _, open := range r.transactions {
		if open.actor.ended {
			lines = append(lines, open.String())
		}
	}
	return fmt.Errorf("%w: %s", ErrStuck, strings.Join(lines, "\n  "))
}

func (r *Run) owner(g stacks.Goroutine) *actor {
	for _, a := range r.actors {
		if a.id == g.Owner || (a.root == g.ID && a.started) {
			return a
		}
	}
	return nil
}

// Within runs body, and stops waiting for it after a time.
func Within(limit time.Duration, body func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		body()
	}()
	select {
	case <-done:
	case <-time.After(limit):
	}
}
