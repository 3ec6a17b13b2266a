// Package explore runs two actors in every order of their steps.
//
// An actor rides in a context. The connections and hooks that a service is given call Take
// before each operation on shared state, and only one actor runs at a time.
// On a context without an actor nothing is scheduled, so the same connections serve ordinary use.
package explore

import (
	"context"
	"errors"
	"time"
)

var (
	// ErrInjected is the error of a step that the scheduler made fail.
	ErrInjected = errors.New("injected failure")
	// ErrConflict marks an error with which the database refused one of two conflicting actors.
	ErrConflict = errors.New("engine refuses")
)

// Fault is a way for a step to go wrong. Its value is the mark that it leaves in an order.
type Fault string

// The faults.
const (
	None      Fault = ""
	Fail      Fault = "f" // the operation does not happen, and returns ErrInjected
	LoseReply Fault = "l" // the operation happens, and returns ErrInjected
)

// Condition looks at shared state without changing it.
type Condition func(context.Context) (bool, error)

// Step is an operation that an actor is about to perform.
type Step struct {
	Text   string
	Faults []Fault
	// Ready, if set, holds the step back, as when it would only find a lock taken and try again.
	Ready Condition
}

// actor is running, or else has exactly one of next, until and done set.
type actor struct {
	name   string
	run    *run
	resume chan Fault

	next  *Step
	until Condition
	done  bool
	err   error
}

type actorKey struct{}

func actorOf(ctx context.Context) *actor {
	a, _ := ctx.Value(actorKey{}).(*actor)
	return a
}

// Scheduled reports whether ctx belongs to an actor.
func Scheduled(ctx context.Context) bool { return actorOf(ctx) != nil }

// Take returns when it is the step's turn, with the fault that the caller must act out.
func Take(ctx context.Context, step Step) Fault {
	a := actorOf(ctx)
	if a == nil {
		return None
	}
	fault, _ := a.park(func() { a.next = &step })
	a.run.log(a.name, step.Text)
	return fault
}

// Wait tells the scheduler that the engine has blocked the actor's step. It returns as soon as
// over holds. Without an actor it only pauses, so call it in a loop.
func Wait(ctx context.Context, over Condition) error {
	a := actorOf(ctx)
	if a == nil {
		time.Sleep(time.Millisecond)
		return ctx.Err()
	}
	if _, resumed := a.park(func() { a.until = over }); !resumed {
		return context.Canceled
	}
	return nil
}

// OtherMoves returns a condition that holds once another step has been taken.
func OtherMoves(ctx context.Context) Condition {
	a := actorOf(ctx)
	if a == nil {
		return nil
	}
	moves := a.run.moves.Load()
	return func(context.Context) (bool, error) { return a.run.moves.Load() > moves, nil }
}

// Note adds a line to the timeline, for something that no other actor can observe.
func Note(ctx context.Context, text string) {
	if a := actorOf(ctx); a != nil {
		a.run.log(a.name, text)
	}
}

// Reply adds the result of the actor's latest step to the timeline.
func Reply(ctx context.Context, text string) {
	if a := actorOf(ctx); a != nil {
		a.run.reply(a.name, text)
	}
}

// park hands control to the scheduler, which applies state. It reports false if the run was abandoned.
func (a *actor) park(state func()) (Fault, bool) {
	if !a.yield(state) {
		return None, false
	}
	select {
	case fault := <-a.resume:
		return fault, true
	case <-a.run.abandoned:
		return None, false
	}
}

func (a *actor) yield(state func()) bool {
	select {
	case a.run.yields <- state:
		return true
	case <-a.run.abandoned:
		return false
	}
}
