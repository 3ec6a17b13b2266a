package explore

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Scenario is a situation with two actors and an invariant.
type Scenario struct {
	// Setup resets all shared state. It runs before every order.
	Setup func(context.Context) (Trial, error)
	// Faults are injected at each step that offers them, at most one in an order.
	Faults []Fault
	// Refusals are the errors that an actor may end with, beside ErrInjected and ErrConflict.
	// Any other error is a defect of the scenario, and ends the exploration.
	Refusals []error
}

// Trial is a scenario that is ready to run once.
type Trial struct {
	A, B  func(context.Context) error
	Event *Event
	// Check describes how the invariant is violated, or returns "".
	Check func(context.Context, Ending) (string, error)
}

// Event is something outside both actors. It is tried at every point, at most once in an order.
type Event struct {
	Text  string
	Ready Condition
	Do    func(context.Context) error
}

// Ending holds what the actors returned.
type Ending struct{ A, B error }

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
	expected := append([]error{nil, ErrInjected, ErrConflict}, s.Refusals...)
	for _, err := range []error{ending.A, ending.B} {
		if !slices.ContainsFunc(expected, func(target error) bool { return errors.Is(err, target) }) {
			return "", fmt.Errorf("unexpected error: %w", err)
		}
	}
	return trial.Check(ctx, ending)
}

// Result is what happened in one order.
type Result struct {
	// Order spells the moves: A or B for a step, followed by its Fault, and E for the event.
	Order     string
	Timeline  Timeline
	Violation string
	Conflict  bool // the engine refused an actor
	Waited    bool // the engine blocked an actor
}

// Report sums up all orders.
type Report struct {
	Orders, Violations, Conflicts, Waits int
	// Witness is the violating order with the shortest timeline.
	Witness *Result
}

func (r *Report) add(result Result) {
	r.Orders++
	if result.Conflict {
		r.Conflicts++
	}
	if result.Waited {
		r.Waits++
	}
	if result.Violation == "" {
		return
	}
	r.Violations++
	if r.Witness == nil || len(result.Timeline) < len(r.Witness.Timeline) {
		r.Witness = &result
	}
}

// fork is a point in the current order, with the moves that were possible there.
type fork struct {
	moves []string
	taken int
}

// All tries every order, depth first.
func All(ctx context.Context, scenario Scenario) (Report, error) {
	var report Report
	var path []fork
	for {
		depth := 0
		result, err := play(ctx, scenario, func(moves []string) (string, error) {
			if depth == len(path) {
				path = append(path, fork{moves: moves})
			}
			at := path[depth]
			depth++
			if !slices.Equal(at.moves, moves) {
				return "", fmt.Errorf("not repeatable: the same steps led to moves %v, and now to %v", at.moves, moves)
			}
			return moves[at.taken], nil
		})
		if err != nil {
			return report, err
		}
		if depth < len(path) {
			return report, fmt.Errorf("not repeatable: order %s went on before, and now ends", result.Order)
		}
		report.add(result)

		for len(path) > 0 && path[len(path)-1].taken == len(path[len(path)-1].moves)-1 {
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			return report, nil
		}
		path[len(path)-1].taken++
	}
}

var movePattern = regexp.MustCompile(`.[a-z]?`)

// Replay runs one order, as Result.Order spells it.
func Replay(ctx context.Context, scenario Scenario, order string) (Result, error) {
	rest := movePattern.FindAllString(order, -1)
	result, err := play(ctx, scenario, func(moves []string) (string, error) {
		if len(rest) == 0 || !slices.Contains(moves, rest[0]) {
			return "", fmt.Errorf("the next move must be one of %v", moves)
		}
		move := rest[0]
		rest = rest[1:]
		return move, nil
	})
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("both actors are done after %s, with %q left over", result.Order, strings.Join(rest, ""))
	}
	return result, err
}

// Unscheduled runs both actors as plain goroutines, and returns the violation, if any.
// The race detector needs this: the scheduler's hand-offs would hide every data race from it.
func Unscheduled(ctx context.Context, scenario Scenario) (string, error) {
	trial, err := scenario.Setup(ctx)
	if err != nil {
		return "", fmt.Errorf("set up: %w", err)
	}
	var ending Ending
	var actors sync.WaitGroup
	actors.Go(func() { ending.A = trial.A(ctx) })
	actors.Go(func() { ending.B = trial.B(ctx) })
	actors.Wait()
	return scenario.judge(ctx, trial, ending)
}
