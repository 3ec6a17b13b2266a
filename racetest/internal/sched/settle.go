package sched

// Between two moves the scheduler waits until the actors are at rest. Each of their goroutines must be
//
//   - parked in this package, or
//   - in a statement of which the server says that it waits for a lock, or
//   - waiting in memory, for a mutex or a channel, as a traceback of all goroutines shows.
//
// A traceback cannot tell a channel that another actor will serve from a timer. So the first wait at each site gets a
// grace to end by itself. Once a site has outlasted that, waits there count at once. If such a wait then ends although
// nobody has moved, the site was a long timer after all, and the search starts again with that knowledge.

import (
	"slices"
	"time"

	"github.com/racevet/racevet/racetest/internal/stacks"
)

const (
	// patience is how long an actor runs before the scheduler looks into it. It affects only speed.
	patience     = time.Millisecond
	lockGrace    = 20 * time.Millisecond
	channelGrace = 300 * time.Millisecond
)

// wait is a goroutine that waits in memory.
type wait struct {
	actor                 *actor
	site, source          string
	root, onLock, onGroup bool
}

// rest is what the scheduler knows of the actors' goroutines.
type rest struct {
	waits   []wait
	version int // of the run, when the actors came to rest
	// entangled says that an actor waits for another, so that a move may set more going than its own step.
	entangled bool
	// created is stacks.Created at the last traceback. dirty says that this showed goroutines which may run again.
	created uint64
	dirty   bool
	since   map[int]sighting // by goroutine
}

type sighting struct {
	site string
	at   time.Time
}

func (r *rest) waitsOnLock(a *actor) bool {
	return slices.ContainsFunc(r.waits, func(w wait) bool { return w.actor == a && w.onLock })
}

// settle returns when the actors are at rest, and the steps that the last move let through have been resumed.
func (r *Run) settle() error {
	began, looked := time.Now(), time.Now()
	r.rest.since = map[int]sighting{}
	for {
		if err := r.session.err(); err != nil {
			return err
		}
		if err := r.ctx.Err(); err != nil {
			return err
		}
		// Look less often as time passes, since a traceback stops the world.
		pause := min(patience+time.Since(began)/8, 20*patience)
		if r.allParked() || time.Since(looked) >= pause {
			quiet, err := r.atRest(time.Since(began))
			looked = time.Now()
			if err != nil {
				return err
			}
			if quiet && !r.resumeOne() && !r.endActors() {
				r.noteWaits()
				return r.session.err()
			}
			if quiet {
				began = looked
				continue
			}
		}
		if time.Since(began) > r.session.Timeout {
			return r.stuck("an actor hangs: it has neither returned nor reached a step")
		}
		select {
		case <-r.changed:
		case <-time.After(pause):
		}
	}
}

// allParked reports whether each actor's own goroutine is parked or has returned, and no step is under way.
func (r *Run) allParked() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.turnsIn(flying)) == 0 && !slices.ContainsFunc(r.actors, func(a *actor) bool {
		inStep := slices.ContainsFunc(r.turns, func(t *Turn) bool { return t.caller.goroutine == a.root })
		return a.started && !a.returned && !inStep
	})
}

func (r *Run) atRest(elapsed time.Duration) (bool, error) {
	r.mu.Lock()
	version, underWay := r.version, r.turnsIn(flying, blocked)
	resting, inStore := map[int]bool{}, map[int]bool{}
	for _, t := range r.turnsIn(pending, retrying, returned) {
		resting[t.caller.goroutine] = true
	}
	r.mu.Unlock()

	waiting, err := r.blockedAmong(underWay)
	if err != nil {
		return false, err
	}
	for _, t := range underWay {
		inStore[t.caller.goroutine], resting[t.caller.goroutine] = true, slices.Contains(waiting, t)
	}
	// With no new goroutine in the process, and none that could wake, the traceback would show nothing new.
	needless := len(waiting) == len(underWay) && r.allParked() && !r.rest.dirty && r.rest.created == stacks.Created()
	if !needless && !r.goroutinesAtRest(resting, inStore, elapsed) {
		return false, nil
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if version != r.version {
		return false, nil
	}
	r.rest.version = version
	for _, t := range waiting {
		t.phase = blocked
		r.markWaiting(t)
	}
	return true, nil
}

// blockedAmong asks the servers which steps they hold up. If it is several, it asks again, because a server may
// have broken a deadlock between the questions.
func (r *Run) blockedAmong(turns []*Turn) ([]*Turn, error) {
	for range 2 {
		var waiting []*Turn
		for _, t := range turns {
			if t.Blocked == nil {
				continue
			}
			is, err := t.Blocked(r.ctx)
			if err != nil {
				return nil, t.caller.Refuse(err)
			}
			if is {
				waiting = append(waiting, t)
			}
		}
		if turns = waiting; len(turns) < 2 {
			break
		}
	}
	return turns, nil
}

func (r *Run) goroutinesAtRest(resting, inStore map[int]bool, elapsed time.Duration) bool {
	r.rest.created = stacks.Created()
	goroutines := stacks.All()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rest.waits, r.rest.dirty = nil, false
	quiet, strangerRuns := true, false
	for _, g := range goroutines {
		a := r.owner(g)
		if a == nil {
			strangerRuns = strangerRuns || g.Reason == "runnable" || g.Reason == "running"
			continue
		}
		r.rest.dirty = r.rest.dirty || g.ID != a.root
		if resting[g.ID] {
			continue
		}
		frames := g.Frames()
		own := frames.Users()
		// Libraries keep helpers that wait for ever, for a context or on a connection.
		helper := g.ID != a.root && !inStore[g.ID] && len(own) == 0 && !frames.InRacetest()
		switch {
		case g.State == stacks.Running:
			quiet = false
		case helper:
		case g.State == stacks.Outside:
			quiet = false
		default:
			w := wait{actor: a, site: frames.Site(), source: own.Source(), root: g.ID == a.root}
			w.onLock, w.onGroup = g.State == stacks.OnLock, g.State == stacks.OnGroup
			r.rest.waits, r.rest.dirty = append(r.rest.waits, w), true
			quiet = r.lasts(g.ID, w) && quiet
		}
	}
	// An actor may be waiting for a worker to which it has handed its context. The worker has no label before its first step.
	mayBeServed := strangerRuns && len(r.rest.waits) > 0 && elapsed < lockGrace
	r.rest.dirty = r.rest.dirty || !quiet
	return quiet && !mayBeServed
}

// lasts reports whether a wait is one that only another move can end.
func (r *Run) lasts(goroutine int, w wait) bool {
	learned := &r.session.learned
	if learned.has(timer, w.site) && !r.hasTurn(w.actor) {
		return false
	}
	if r.rest.since[goroutine].site != w.site {
		r.rest.since[goroutine] = sighting{w.site, time.Now()}
	}
	grace := min(channelGrace, r.session.Timeout/2)
	if w.onLock || w.onGroup || r.hasTurn(w.actor) {
		grace = lockGrace
	}
	if time.Since(r.rest.since[goroutine].at) > grace {
		learned.add(blocks, w.site)
	}
	return learned.has(blocks, w.site)
}

// resumeOne lets one step go on that the server has answered late, or that is due for another try.
func (r *Run) resumeOne() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, t := range r.turnsIn(returned, retrying) {
		if t.phase == returned || t.since < r.moves {
			t.wake()
			return true
		}
	}
	return false
}

// noteWaits records who waits for whom. The step after which an actor waits for a lock in memory is not independent of
// any other: the order of such steps decides who gets the lock.
func (r *Run) noteWaits() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rest.entangled = len(r.turnsIn(blocked, retrying)) > 0
	for _, w := range r.rest.waits {
		forOwnGoroutine := !w.onLock && r.hasTurn(w.actor)
		if forOwnGoroutine || (!w.root && !w.onLock) {
			continue
		}
		r.rest.entangled = true
		r.session.learned.add(sharesMemory, "")
		r.session.learned.add(locks, w.actor.lastStep)
	}
}

// idle waits when nobody can move. A server may yet break a deadlock, or a timer fire.
func (r *Run) idle(deadline time.Time) {
	r.mu.Lock()
	inServer := len(r.turnsIn(flying, blocked)) > 0
	r.mu.Unlock()
	for r.unchanged() {
		select {
		case <-r.changed:
		case <-r.ctx.Done():
			return
		case <-time.After(time.Until(deadline)):
			return
		}
	}
	for _, w := range r.rest.waits {
		if !inServer && !w.onLock && !w.onGroup {
			r.session.learned.add(timer, w.site)
		}
	}
}

// unchanged reports whether the actors have done nothing since they came to rest.
func (r *Run) unchanged() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.version == r.rest.version
}
