// Package sched runs actors in every order of their steps.
//
// An adapter (the SQL driver, a pgx or Redis hook, racetest.Step) asks Find whose operation it has in hand, and calls
// Take before it. Take parks the goroutine. When every goroutine of every actor has come to rest (settle.go), the
// scheduler lists the possible moves (moves.go), and the search picks one (search.go). A Session lasts for all
// orders, and a Run for one.
package sched

import (
	"context"
	"errors"
	"slices"
)

// The ways in which an exploration ends without a verdict. Package racetest documents them.
var (
	ErrBound            = errors.New("not proved: the bound was hit")
	ErrStuck            = errors.New("stuck")
	ErrPanic            = errors.New("panic")
	ErrNotDeterministic = errors.New("not deterministic")
	ErrUnscheduled      = errors.New("cannot be scheduled")
)

// ErrInjected is the error of a step that was made to fail.
var ErrInjected = errors.New("injected failure")

var errAbandoned = errors.New("racetest has given up this order")

// Fault is a set of ways for an order to go wrong.
type Fault int

// The faults.
const (
	FailSQL Fault = 1 << iota
	FailRedis
	FailCall
	LoseReply
	ExpireLease

	// Fail holds the faults in which the operation does not happen.
	Fail = FailSQL | FailRedis | FailCall
)

// Everything stands for all tables or keys of a store.
const Everything = "*"

// Access is what a step touches. The zero value is memory, of which nothing is known.
type Access struct {
	// Store is a kind, such as "sql". Two handles may lead to one server, so instances are not told apart.
	Store         string
	Reads, Writes []string
}

// Add widens the access by another.
func (a *Access) Add(b Access) {
	a.Store = b.Store
	a.Reads = slices.Concat(a.Reads, b.Reads)
	a.Writes = slices.Concat(a.Writes, b.Writes)
}

// conflicts reports whether the order of two steps may matter.
func (a Access) conflicts(b Access) bool {
	if a.Store == "" || b.Store == "" {
		return true
	}
	if a.Store != b.Store {
		return false
	}
	return overlap(a.Writes, b.Writes) || overlap(a.Writes, b.Reads) || overlap(a.Reads, b.Writes)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(x string) bool {
		return slices.ContainsFunc(b, func(y string) bool { return x == y || x == Everything || y == Everything })
	})
}

// Condition looks at a store without changing it.
type Condition func(context.Context) (bool, error)

// Step is an operation that an actor is about to perform.
type Step struct {
	// Text is for the timeline. Verb is the part of it that holds no generated value.
	Text, Verb string
	// Target is equal for two attempts at the same thing, such as two tries for one lock.
	Target string
	Access Access
	// Faults are those that the adapter can act out.
	Faults Fault
	// Unordered marks an operation that no other actor can observe. It is shown, but it is no move.
	Unordered bool
	// Ready, if set, holds back an operation that would only wait, like BLPOP on an empty list.
	Ready Condition
	// Free, if set, reports whether the lock that the step asks for is free.
	Free Condition
	// Blocked, if set, reports whether the server is making the operation wait.
	Blocked Condition
}

// Effect is what a step did to its store.
type Effect int

// The effects.
const (
	Changed   Effect = iota // or may have
	Unchanged               // a read, or a rollback
	Lost                    // an attempt that came to nothing, like SET NX on a held lock
)

// Lease is a key with an expiry that an actor has created.
type Lease struct {
	Key    string
	Alive  Condition
	Expire func(context.Context) error
}
