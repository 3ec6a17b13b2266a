package sched

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/racevet/racevet/racetest/internal/outcome"
	"github.com/racevet/racevet/racetest/internal/stacks"
)

// registry holds the actors of the sessions in progress, by the number that labels their goroutines.
var registry struct {
	actors   sync.Map // int to *actor
	sessions sync.Map // *Session to nothing
	active   atomic.Int32
	lastID   atomic.Int64
}

type (
	actorKey  struct{}
	bypassKey struct{}
)

// Bypass returns a context whose operations are no steps, for an adapter's own questions.
func Bypass(ctx context.Context) context.Context { return context.WithValue(ctx, bypassKey{}, true) }

// Store identifies an adapter.
type Store struct{ Name string }

// Caller is an actor's goroutine, inside an adapter.
type Caller struct {
	actor     *actor
	run       *Run
	goroutine int
	frames    stacks.Frames
}

// Find returns the actor that is calling a store (nil for memory), or nil if the operation is not to be scheduled.
// A call that belongs to no actor, while the actors use the same store, ends the exploration.
func Find(ctx context.Context, store *Store) *Caller {
	if registry.active.Load() == 0 || ctx.Value(bypassKey{}) != nil {
		return nil
	}
	self := stacks.Self()
	a, _ := ctx.Value(actorKey{}).(*actor)
	if labelled, ok := registry.actors.Load(self.Owner); ok && (a == nil || a.run.over.Load()) {
		a = labelled.(*actor)
	}
	if a == nil {
		refuseStranger(store)
		return nil
	}
	if a.run.over.Load() && !a.run.abandoned.Load() {
		a.run.session.fail(fmt.Errorf("%w: a goroutine of %s took a step at %s after its order had ended; "+
			"the actor must wait for the work that it starts", ErrUnscheduled, a.name, callerSource()))
		return nil
	}
	if self.Owner != a.id {
		stacks.Own(ctx, a.id) // A worker has been handed the actor's context.
	}
	if store != nil {
		a.run.session.stores.Store(store, nil)
	}
	return &Caller{actor: a, run: a.run, goroutine: self.ID, frames: stacks.Callers().Users()}
}

func refuseStranger(store *Store) {
	for key := range registry.sessions.Range {
		session := key.(*Session)
		if _, used := session.stores.Load(store); used && session.driving.Load() {
			session.fail(fmt.Errorf("%w: %s was used at %s by a goroutine that no actor started, and with no actor's context; "+
				"it may be a background worker, a timer, a server that an actor calls over the network, or a parallel test",
				ErrUnscheduled, store.Name, callerSource()))
		}
	}
}

func callerSource() string {
	if source := stacks.Callers().Users().Source(); source != "" {
		return source
	}
	return "a place in a library"
}

// Name returns the actor's letter.
func (c *Caller) Name() string { return c.actor.name }

// Context ends with the order, whatever became of the actor's own context.
func (c *Caller) Context() context.Context { return c.run.ctx }

// Refuse ends the exploration, because an adapter cannot do its work. It returns err.
func (c *Caller) Refuse(err error) error {
	if c.run.ctx.Err() == nil {
		c.run.session.fail(fmt.Errorf("%w: %s at %s: %w", ErrUnscheduled, c.actor.name, c.frames.Source(), err))
	}
	return err
}

// Hide records that SQLite kept two actors apart where a server might not.
func (c *Caller) Hide(how string) { c.run.session.hidden.CompareAndSwap(nil, &how) }

// Note adds a line to the timeline.
func (c *Caller) Note(text string) {
	c.run.update(func() { c.run.log(Line{Actor: c.actor.name, Text: text}) })
}

// Compares reports whether the stored state is needed, as it is when there is no invariant.
func (c *Caller) Compares() bool { return c.run.compares }

// Watch is called before a write to a table or key. It reads the content now, unless this order has already
// written there, and again when the order has ended.
func (c *Caller) Watch(key string, read outcome.Reader) error {
	if !c.run.compares {
		return nil
	}
	if err := c.run.changes.Watch(c.run.ctx, key, read); err != nil {
		return c.Refuse(err)
	}
	return nil
}

// Lease offers a lease that may run out.
func (c *Caller) Lease(lease Lease) {
	c.run.update(func() {
		c.run.leases = slices.DeleteFunc(c.run.leases, func(old heldLease) bool { return old.Key == lease.Key })
		c.run.leases = append(c.run.leases, heldLease{lease, c.actor})
	})
}

// Transaction registers an open transaction, until the returned function is called.
// If it outlives the order, abort ends it, so that its locks cannot block the next set-up.
func (c *Caller) Transaction(abort func()) (ended func()) {
	open := &transaction{actor: c.actor, source: c.frames.Source(), abort: abort}
	c.run.update(func() { c.run.transactions = append(c.run.transactions, open) })
	return func() {
		c.run.update(func() { c.run.transactions = without(c.run.transactions, open) })
	}
}

// Keep returns an adapter's resource, such as a connection of its own. It is opened on first use, and closed with
// the session, or after an order that had no use for it.
func Keep[T io.Closer](c *Caller, store *Store, open func(context.Context) (T, error)) (T, error) {
	s := c.run.session
	s.keeping.Lock()
	defer s.keeping.Unlock()
	if s.kept[store] == nil {
		if c.run.over.Load() {
			return *new(T), errAbandoned
		}
		resource, err := open(c.run.ctx)
		if err != nil {
			return resource, c.Refuse(err)
		}
		s.kept[store] = &kept{Closer: resource}
	}
	s.kept[store].user = c.run
	return s.kept[store].Closer.(T), nil
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
