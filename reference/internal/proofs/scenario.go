package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/racevet/racevet/racetest"
)

// Scenario is a situation with two actors and an invariant. It can run through racetest, or with no scheduler.
type Scenario struct {
	// Setup resets all shared state. It runs before every order.
	Setup  func(context.Context) (Trial, error)
	Faults racetest.Fault
	// Refusals are the errors that an actor may end with, beside an injected failure and a conflict in the engine.
	// Any other error is a defect of the scenario, and ends the exploration.
	Refusals []error
}

// Trial is a scenario that is ready to run once.
type Trial struct {
	A, B func(context.Context) error
	// Check describes how the invariant is violated, or returns "".
	Check func(context.Context, Ending) (string, error)
}

// Ending holds what the actors returned, and what they did if they were scheduled.
type Ending struct {
	A, B     error
	Timeline []racetest.Line
}

// Count returns how many actors ended with target. Count(nil) counts the successes.
func (e Ending) Count(target error) int {
	n := 0
	for _, err := range []error{e.A, e.B} {
		if errors.Is(err, target) {
			n++
		}
	}
	return n
}

func (s Scenario) judge(ctx context.Context, trial Trial, ending Ending) (string, error) {
	expected := append([]error{nil, racetest.ErrInjected}, s.Refusals...)
	for _, err := range []error{ending.A, ending.B} {
		if !racetest.IsConflict(err) && !slices.ContainsFunc(expected, func(target error) bool { return errors.Is(err, target) }) {
			return "", fmt.Errorf("unexpected error: %w", err)
		}
	}
	return trial.Check(ctx, ending)
}

// Explore runs the orders and counts the failing ones. What SQLite's lock prevents is an outcome here, and no doubt.
func (s Scenario) Explore(ctx context.Context, options ...racetest.Option) (racetest.Report, error) {
	return racetest.Explore(ctx, func(run *racetest.Scenario) {
		trial, err := s.Setup(run.Context())
		run.Must(err)
		run.Go(trial.A)
		run.Go(trial.B)
		run.Invariant(func(ctx context.Context, order *racetest.Order) error {
			damage, err := s.judge(ctx, trial, Ending{A: order.Answers[0].Err, B: order.Answers[1].Err, Timeline: order.Timeline})
			run.Must(err)
			if damage == "" {
				return nil
			}
			return errors.New(damage)
		})
	}, append(options, racetest.Inject(s.Faults), racetest.KeepGoing(), racetest.ShipsOnSQLite())...)
}

// Unscheduled runs both actors as plain goroutines, and returns the violation, if any.
// The race detector needs this: the scheduler's hand-offs would hide every data race from it.
func (s Scenario) Unscheduled(ctx context.Context) (string, error) {
	trial, err := s.Setup(ctx)
	if err != nil {
		return "", fmt.Errorf("set up: %w", err)
	}
	var ending Ending
	var actors sync.WaitGroup
	actors.Go(func() { ending.A = trial.A(ctx) })
	actors.Go(func() { ending.B = trial.B(ctx) })
	actors.Wait()
	return s.judge(ctx, trial, ending)
}
