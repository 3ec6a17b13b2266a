package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// stuckAfter bounds a step that hangs, or a deadlock that the engine does not break.
const stuckAfter = 30 * time.Second

const eventName = "E"

var errStuck = errors.New("no actor can move")

// run is one order in progress.
type run struct {
	scenario Scenario
	trial    Trial
	actors   []*actor

	yields    chan func()
	abandoned <-chan struct{}
	moves     atomic.Int64
	faulted   bool
	happened  bool // the trial's event

	mu     sync.Mutex
	result Result
}

// chooser picks one of the possible moves, each spelled as in an order.
type chooser func(moves []string) (string, error)

// play runs the scenario once, from a fresh set-up.
func play(ctx context.Context, scenario Scenario, choose chooser) (Result, error) {
	trial, err := scenario.Setup(ctx)
	if err != nil {
		return Result{}, fmt.Errorf("set up: %w", err)
	}
	r := &run{scenario: scenario, trial: trial, yields: make(chan func())}
	if err := r.drive(ctx, choose); err != nil {
		return Result{}, fmt.Errorf("order %s: %w\n%s", r.result.Order, err, r.result.Timeline)
	}
	ending := Ending{A: r.actors[0].err, B: r.actors[1].err}
	r.result.Conflict = ending.Count(ErrConflict) > 0
	if r.result.Violation, err = scenario.judge(ctx, trial, ending); err != nil {
		return Result{}, fmt.Errorf("order %s: %w\n%s", r.result.Order, err, r.result.Timeline)
	}
	return r.result, nil
}

func (r *run) drive(ctx context.Context, choose chooser) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	r.abandoned = ctx.Done()

	for i, body := range []func(context.Context) error{r.trial.A, r.trial.B} {
		a := &actor{name: "AB"[i : i+1], run: r, resume: make(chan Fault, 1)}
		r.actors = append(r.actors, a)
		running.Go(func() {
			err := body(context.WithValue(ctx, actorKey{}, a))
			r.log(a.name, describeEnd(err))
			a.yield(func() { a.done, a.err = true, err })
		})
		if err := r.await(ctx); err != nil {
			return err
		}
	}
	for {
		moves, err := r.settle(ctx)
		if err != nil || len(moves) == 0 {
			return err
		}
		move, err := choose(moves)
		if err != nil {
			return err
		}
		if err := r.make(ctx, move); err != nil {
			return err
		}
	}
}

func describeEnd(err error) string {
	if err == nil {
		return "done"
	}
	return "fails: " + err.Error()
}

// await returns when the one running actor has parked or finished.
func (r *run) await(ctx context.Context) error {
	select {
	case state := <-r.yields:
		state()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(stuckAfter):
		return errStuck
	}
}

// settle lets blocked steps finish where they can, and returns the possible moves: none when both are done.
func (r *run) settle(ctx context.Context) ([]string, error) {
	for deadline := time.Now().Add(stuckAfter); time.Now().Before(deadline); {
		woke, err := r.wake(ctx)
		if err != nil {
			return nil, err
		}
		if woke {
			continue
		}
		if r.actors[0].done && r.actors[1].done {
			return nil, nil
		}
		if moves, err := r.possibleMoves(ctx); err != nil || len(moves) > 0 {
			return moves, err
		}
		time.Sleep(time.Millisecond) // Both are blocked, until the engine picks a victim.
	}
	return nil, errStuck
}

func (r *run) wake(ctx context.Context) (bool, error) {
	for _, a := range r.actors {
		if a.until == nil {
			continue
		}
		r.result.Waited = true
		over, err := a.until(ctx)
		if err != nil {
			return false, err
		}
		if over {
			a.until = nil
			a.resume <- None
			return true, r.await(ctx)
		}
	}
	return false, nil
}

func (r *run) possibleMoves(ctx context.Context) ([]string, error) {
	var moves []string
	for _, a := range r.actors {
		if a.next == nil {
			continue
		}
		ready, err := holds(ctx, a.next.Ready)
		if err != nil {
			return nil, err
		}
		if !ready {
			continue
		}
		moves = append(moves, a.name)
		for _, fault := range a.next.Faults {
			if !r.faulted && slices.Contains(r.scenario.Faults, fault) {
				moves = append(moves, a.name+string(fault))
			}
		}
	}
	if r.trial.Event == nil || r.happened {
		return moves, nil
	}
	ready, err := holds(ctx, r.trial.Event.Ready)
	if ready {
		moves = append(moves, eventName)
	}
	return moves, err
}

func holds(ctx context.Context, condition Condition) (bool, error) {
	if condition == nil {
		return true, nil
	}
	return condition(ctx)
}

func (r *run) make(ctx context.Context, move string) error {
	r.result.Order += move
	r.moves.Add(1)
	if move == eventName {
		r.happened = true
		r.log(eventName, r.trial.Event.Text)
		return r.trial.Event.Do(ctx)
	}
	a, fault := r.actors[move[0]-'A'], Fault(move[1:])
	r.faulted = r.faulted || fault != None
	a.next = nil
	a.resume <- fault
	return r.await(ctx)
}

func (r *run) log(actor, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.Timeline = append(r.result.Timeline, Line{Actor: actor, Text: text})
}

func (r *run) reply(actor, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	lines := r.result.Timeline
	if last := &lines[len(lines)-1]; last.Actor == actor {
		last.Text += " => " + text
		return
	}
	r.result.Timeline = append(lines, Line{Actor: actor, Text: "=> " + text})
}
