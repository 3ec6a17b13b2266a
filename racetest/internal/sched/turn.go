package sched

import (
	"fmt"
	"time"
)

// phase is how far a step has come.
type phase int

const (
	pending  phase = iota // parked in Take
	flying                // in the store's hands
	blocked               // flying, and the server has said that it waits
	retrying              // parked in Retry
	returned              // parked in Done, having been blocked
)

// Turn is a step in progress.
type Turn struct {
	Step
	// Fault is what the adapter must act out, or 0.
	Fault Fault

	caller *Caller
	phase  phase
	resume chan struct{}
	// id is the same in each order that reaches this step by the same moves. It is set once the actors are at rest.
	id     string
	source string
	// attempt is equal for the tries of one retry loop.
	attempt string
	since   int // the number of moves that had been made when Retry was called
	line    int // in the timeline
	waited  bool
}

// Take returns when it is the step's turn. The adapter must then call Done, unless there is an error.
func (c *Caller) Take(step Step) (*Turn, error) {
	t := &Turn{Step: step, caller: c, resume: make(chan struct{}, 1), source: c.frames.Source()}
	if step.Target != "" {
		t.attempt = fmt.Sprint(c.actor.name, c.frames, step.Verb, step.Target)
	}
	c.run.update(func() {
		c.run.land(c.goroutine)
		c.run.turns = append(c.run.turns, t)
		if step.Unordered {
			c.run.launch(t)
		}
	})
	return t, t.park()
}

func (t *Turn) park() error {
	run := t.caller.run
	if run.ctx.Err() == nil {
		select {
		case <-t.resume:
			return nil
		case <-run.ctx.Done():
		}
	}
	time.Sleep(time.Millisecond) // An actor that retries for ever must not take a whole core.
	return errAbandoned
}

// Retry waits until another move has been made. It is for an engine that does not wait by itself.
func (t *Turn) Retry() error {
	run := t.caller.run
	run.update(func() {
		run.markWaiting(t)
		t.phase, t.since = retrying, run.moves
	})
	return t.park()
}

// Done reports the store's reply. A step that had been blocked parks once more, so that its actor
// does not run beside the one that let it through.
func (t *Turn) Done(reply string, effect Effect) {
	run := t.caller.run
	late := false
	run.update(func() {
		if late = t.phase == blocked; late {
			t.phase = returned
		}
	})
	if late {
		_ = t.park() // An abandoned actor learns that from its next step.
	}
	run.update(func() {
		run.turns = without(run.turns, t)
		run.logReply(t, reply)
		run.remember(t, effect)
	})
}

// launch lets a pending step go to its store.
func (r *Run) launch(t *Turn) {
	t.line = r.log(Line{Actor: t.caller.actor.name, Text: t.Text, Source: t.source})
	t.wake()
}

func (t *Turn) wake() {
	t.phase = flying
	t.resume <- struct{}{}
}

// land forgets the steps that a goroutine has evidently got past, although it has not closed their rows.
func (r *Run) land(goroutine int) {
	for _, t := range r.turnsIn(flying, blocked) {
		if t.caller.goroutine == goroutine {
			t.phase = flying
			r.turns = without(r.turns, t)
		}
	}
}

func (r *Run) markWaiting(t *Turn) {
	r.order.Waited = true
	if !t.waited {
		r.logReply(t, "waits")
		t.waited = true
	}
}

func (r *Run) logReply(t *Turn, reply string) {
	switch {
	case reply == "":
	case t.waited:
		r.log(Line{Actor: t.caller.actor.name, Text: "goes on", Reply: reply})
	default:
		r.order.Timeline[t.line].Reply = reply
	}
}
