package sched

// Polling would give a scenario endless orders: a waiter may try a held lock any number of times. So an actor's attempt
// is held back while it would be a mere repeat: it came to nothing before, and nothing that it looks at has changed.
// A first attempt is never held back, since the code may give up or go on without the lock. The exception is a place
// that has been seen to retry, which saves the sleep between its tries.

import "slices"

// pollingReads is how often one read must be repeated before it counts as polling, and not as a loop over data.
const pollingReads = 30

// futile is an attempt that changed nothing.
type futile struct {
	access Access
	times  int
	lost   bool
}

// remember notes what a finished step means for the attempts that may be repeated.
func (r *Run) remember(t *Turn, effect Effect) {
	a := t.caller.actor
	if effect == Changed {
		clear(a.futile)
		r.forgetAttempts(t.Access)
		return
	}
	if t.attempt != "" && !t.Unordered {
		a.futile[t.attempt] = futile{access: t.Access, times: a.futile[t.attempt].times + 1, lost: effect == Lost}
	} else if !t.Unordered {
		// A rollback changes no data, but it frees locks.
		for _, other := range r.actors {
			if other != a {
				other.forgetAttempts(t.Access)
			}
		}
	}
}

func (r *Run) forgetAttempts(change Access) {
	for _, a := range r.actors {
		a.forgetAttempts(change)
	}
}

func (a *actor) forgetAttempts(change Access) {
	for attempt, before := range a.futile {
		if before.access.conflicts(change) {
			delete(a.futile, attempt)
		}
	}
}

// heldBack reports whether a pending step should not be a move yet.
func (r *Run) heldBack(t *Turn) (bool, error) {
	r.mu.Lock()
	before, repeated := t.caller.actor.futile[t.attempt]
	r.mu.Unlock()

	learned := &r.session.learned
	if (before.lost && t.Free != nil) || before.times >= pollingReads {
		learned.add(polls, t.attempt)
	}
	polling := learned.has(polls, t.attempt)
	ready := t.Ready
	if polling && t.Free != nil {
		ready = t.Free
	}
	if ready != nil {
		is, err := ready(r.ctx)
		return !is, err
	}
	return repeated && (before.lost || polling), nil
}

// unstick is the last resort when only held steps are left. Time would pass, so the lease of an actor that has ended
// runs out. Failing that, the oldest held step is tried after all: its code may give up.
func (r *Run) unstick(held []*Turn) error {
	leases, err := r.liveLeases()
	if err != nil {
		return err
	}
	for _, lease := range leases {
		wanted := slices.ContainsFunc(held, func(t *Turn) bool { return slices.Contains(t.Access.Writes, lease.Key) })
		if wanted && lease.holder.ended {
			return r.expire(lease)
		}
	}
	r.update(func() {
		r.moves++
		r.launch(held[0])
	})
	return nil
}
