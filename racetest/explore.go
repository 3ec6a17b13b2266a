package racetest

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/racevet/racevet/racetest/internal/sched"
)

// ErrInjected is the error of a step that racetest has made fail.
var ErrInjected = sched.ErrInjected

// The ways in which an exploration ends without a verdict.
var (
	// ErrBound means that there are more orders than [MaxOrders].
	ErrBound = sched.ErrBound
	// ErrStuck means a deadlock, a hang, an endless loop or a transaction that was left open.
	ErrStuck = sched.ErrStuck
	// ErrPanic means that an actor, the set-up or the invariant panicked.
	ErrPanic = sched.ErrPanic
	// ErrNotDeterministic means that the same steps led to something else than before.
	ErrNotDeterministic = sched.ErrNotDeterministic
	// ErrUnscheduled means that racetest could not take charge of some work, such as a background worker's.
	ErrUnscheduled = sched.ErrUnscheduled
	// ErrHiddenBySQLite means that every order held, but only while SQLite kept the actors apart. See [ShipsOnSQLite].
	ErrHiddenBySQLite = errors.New("not proved: SQLite may hide the race")
	// ErrNothingTested means that the actors took no step, or never succeeded.
	ErrNothingTested = errors.New("not proved: nothing was tested")
)

// Explore is [Check] for a program, or for a test that expects a race. A failing order is no error: it is the
// report's witness. With no error and no failure, the scenario holds in every order.
func Explore(ctx context.Context, setup func(*Scenario), options ...Option) (Report, error) {
	e := &exploration{settings: settingsOf(options), setup: setup}
	if e.MaxOrders < 1 || e.Timeout <= 0 {
		return Report{}, errors.New("MaxOrders and Timeout must be positive")
	}
	e.Setup = e.trial
	var err error
	e.session, err = sched.Open(e.Config)
	defer e.session.Close()
	if err == nil {
		err = e.run(ctx)
	}
	return e.report, err
}

type exploration struct {
	settings
	setup   func(*Scenario)
	session *sched.Session
	report  Report

	// actors and compares are as the first set-up made them.
	actors   int
	compares bool
	serial   serialOrders
	// succeeded and failure say, for each actor, whether it has ever succeeded, and how it last failed.
	succeeded [maxActors]bool
	failure   [maxActors]error
}

func (e *exploration) run(ctx context.Context) (err error) {
	if err := e.peek(ctx); err != nil {
		return err
	}
	if e.compares {
		if e.serial, err = runSerially(ctx, e.session, e.actors); err != nil {
			return err
		}
	}
	if e.replay != "" {
		order, err := e.session.Replay(ctx, e.replay)
		if err == nil {
			e.report.add(order)
			e.report.Witness = orderOf(order)
		}
		return err
	}
	if err := e.session.Explore(ctx, e.actors, e.visit, func() { e.report = Report{} }); err != nil || e.report.Failures > 0 {
		return err
	}
	return e.doubt()
}

// peek runs the set-up once, to see what kind of scenario it makes.
func (e *exploration) peek(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	_, err := e.trial(ctx)
	return err
}

func (e *exploration) trial(ctx context.Context) (sched.Trial, error) {
	s := &Scenario{ctx: ctx}
	err := e.session.Guard("the set-up", func() error {
		e.setup(s)
		return nil
	})
	if failure := s.failure(); failure != nil {
		err = fmt.Errorf("set-up: %w", failure)
	}
	if err != nil {
		return sched.Trial{}, err
	}
	if len(s.actors) == 0 || len(s.actors) > maxActors {
		return sched.Trial{}, fmt.Errorf("the set-up added %d actors, and a scenario takes 1 to %d", len(s.actors), maxActors)
	}
	if e.actors == 0 {
		e.actors, e.compares = len(s.actors), s.invariant == nil
	}
	if e.actors != len(s.actors) || e.compares != (s.invariant == nil) {
		return sched.Trial{}, fmt.Errorf("%w: the set-up made another scenario than the first time", ErrNotDeterministic)
	}
	judge := func(ctx context.Context, order *sched.Order) (string, error) {
		if e.compares {
			return e.serial.judge(order), nil
		}
		return e.applyInvariant(ctx, s, order)
	}
	return sched.Trial{Actors: s.actors, Compare: e.compares, Judge: judge}, nil
}

func (e *exploration) applyInvariant(ctx context.Context, s *Scenario, order *sched.Order) (string, error) {
	var broken error
	err := e.session.Guard("the invariant", func() error {
		broken = s.invariant(ctx, orderOf(order))
		return nil
	})
	if failure := s.failure(); failure != nil {
		return "", fmt.Errorf("invariant: %w", failure)
	}
	if err != nil || broken == nil {
		return "", err
	}
	return cmp.Or(sched.Printable(broken.Error()), "the invariant is broken"), nil
}

func (e *exploration) visit(order *sched.Order) {
	e.report.add(order)
	for i, answer := range order.Answers {
		e.succeeded[i] = e.succeeded[i] || answer.Err == nil
		if !answer.Faulted {
			e.failure[i] = answer.Err
		}
	}
}

// doubt says why an exploration without a failure proves nothing, if that is so.
func (e *exploration) doubt() error {
	if !e.session.Stepped() {
		return fmt.Errorf("%w: no actor took a step; hand the code a database from racetest.OpenDB, or a hooked pool or client, "+
			"or mark its use of memory with racetest.Step%s", ErrNothingTested, e.hopeless())
	}
	// An invariant may be about an actor that must always be refused.
	if hopeless := e.hopeless(); hopeless != "" && (e.compares || e.succeeded == [maxActors]bool{}) {
		return fmt.Errorf("%w: check the set-up, or give an invariant if an actor is meant to fail%s", ErrNothingTested, hopeless)
	}
	if how := e.session.Hidden(); how != "" && !e.shipsOnSQLite {
		return fmt.Errorf("%w: all %d orders hold, but SQLite's one write lock %s, which PostgreSQL or MySQL may let through.\n"+
			"Run the test on the engine that you ship on. If that is SQLite, pass racetest.ShipsOnSQLite()",
			ErrHiddenBySQLite, e.report.Orders, sched.Printable(how))
	}
	return nil
}

// hopeless lists the actors that fail in every order.
func (e *exploration) hopeless() (lines string) {
	for i := range e.actors {
		if !e.succeeded[i] {
			lines += fmt.Sprintf("\n  %c fails in every order: %s", 'A'+i, sched.Printable(fmt.Sprint(e.failure[i])))
		}
	}
	return lines
}
