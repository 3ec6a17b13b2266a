package racetest

import (
	"context"
	"strings"

	"github.com/racevet/racevet/racetest/internal/sched"
)

// Step marks a point at which another actor may run, such as before a use of shared memory. The label is for the
// timeline. Outside an actor it does nothing.
func Step(ctx context.Context, label ...string) {
	text := strings.Join(label, " ")
	if text == "" {
		text = "step"
	}
	_ = take(ctx, sched.Step{Text: text, Verb: "step"}) // With no fault, it fails only in an order that is being given up.
}

// Call is a [Step] that may fail, for a fake of an outside service. It returns [ErrInjected] under [FailCall].
func Call(ctx context.Context, label string) error {
	return take(ctx, sched.Step{Text: label, Verb: "call", Faults: sched.FailCall})
}

func take(ctx context.Context, step sched.Step) error {
	caller := findCaller(ctx)
	if caller == nil {
		return nil
	}
	turn, err := caller.Take(step)
	if err != nil {
		return err
	}
	if turn.Fault != 0 {
		turn.Done(ErrInjected.Error(), sched.Unchanged)
		return ErrInjected
	}
	turn.Done("", sched.Changed)
	return nil
}

// Note adds a line to the timeline, and is no step.
func Note(ctx context.Context, text string) {
	if caller := findCaller(ctx); caller != nil {
		caller.Note(text)
	}
}

// findCaller names no store: all tests share memory, so a stranger there may be a parallel test's set-up.
func findCaller(ctx context.Context) *sched.Caller { return sched.Find(ctx, nil) }
