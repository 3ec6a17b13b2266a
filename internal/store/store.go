// Package store is an executable model of two actors that share databases, keys and locks.
//
// It holds no rows. Each actor is a list of operations that go through when it runs alone, and the caller says how
// each one relates to each of the rival's: they take the same lock, or touch the same row, or that write changes what
// this read finds. The model supplies the rest: who waits for whom, what a snapshot hides, which statement fails,
// and what a rollback undoes, on each engine and at each level of isolation.
//
//	                     PostgreSQL                         MySQL                          SQLite
//	default level        READ COMMITTED                     REPEATABLE READ                SERIALIZABLE
//	snapshot taken by    the first statement of any kind    the first plain read           the first statement
//	a changed row        fails a write above that level     is written as it is now        fails the write
//	an absent row        cannot be locked                   is locked by its gap, unless   (one writer)
//	                                                        the level is READ COMMITTED
package store

import (
	"iter"
	"slices"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// Kind is the kind of an operation.
type Kind uint8

// The kinds of operation.
const (
	Read Kind = iota
	Write
	Lock
	Unlock
	Begin
	Commit
	Rollback
	Work // outside work, which nothing undoes
)

// None stands for no operation.
const None = -1

// MaxOps is the most operations that an actor may have.
const MaxOps = 64

// Op is one operation of an actor.
type Op struct {
	Kind Kind
	// Span is the index of the Begin of its transaction, or for an Unlock that of its Lock, or None.
	Span      int
	Isolation sqltext.Isolation // of a Begin
	RowLock   sqltext.RowLock   // of a Read
	// Absent says that a read finds no row when the actor runs alone.
	Absent bool
	// Shared says that a Lock lets other shared holders in, and UntilCommit that it ends with the transaction.
	Shared, UntilCommit bool
	// Inserts says that a write adds a row, and Upsert that it gives way to a row with its key instead of failing.
	Inserts, Upsert bool
	// Expects is the index of a read whose findings a write must still find, as by its version, or 0.
	Expects int
}

// Relation is a set of ways in which one of the rival's operations bears on one of an actor's own.
type Relation uint8

// The relations.
const (
	SameLock  Relation = 1 << iota
	SameRow            // a write or a locking read of either keeps the other waiting
	Changes            // the rival's write changes what the read finds
	Phantom            // it does so by making a row match that did not
	Unmatches          // after the rival's write, this write matches nothing
	Collides           // after the rival's write, this write breaks a unique key or a CHECK
)

// Actor is one of the two who run.
type Actor struct {
	Ops []Op
	// Against gives, for each of its operations, the relation to each of the rival's.
	Against [][]Relation
	// Switches lists the operations before which it may be interrupted. If it is nil, any may be.
	Switches []int
	// Happens reports whether an operation is on the path that the results so far have led to.
	Happens func(op int, results []Result) bool
	// Fails reports whether the actor ends in an error. That rolls back a transaction which it has left open.
	Fails func(results []Result) bool
}

// UsesTx reports whether any statement or lock of the actor is part of a transaction.
func (a *Actor) UsesTx() bool {
	return slices.ContainsFunc(a.Ops, func(op Op) bool { return op.Span != None && op.Kind != Unlock })
}

// Result is what became of an operation.
type Result struct {
	Ran bool
	// Failed says that the store gave an error, and Missed that a write matched nothing.
	Failed, Missed bool
	// Saw has a bit for each of the rival's writes that changed what it found.
	Saw uint64
	// At is when it ran, and Durable when a write was committed. Time counts operations from 1; 0 is never.
	At, Durable int
}

// Model is two actors and their database.
type Model struct {
	Actors [2]Actor
	Engine schema.Engine
	// EagerSnapshot has each transaction take its snapshot as it begins, as it would with one more read there.
	EagerSnapshot bool
	// Twins says that the actors are alike. Orders then leaves out the runs that only swap them.
	Twins bool
}

// Turn is one operation of one actor, in a schedule.
type Turn struct{ Actor, Op int }

// Run is one order of the operations, played to its end.
type Run struct {
	Results  [2][]Result
	Schedule []Turn
}

// Serial runs one actor, and then the other.
func (m *Model) Serial(first int) *Run { return m.newPlayer().play(first, MaxOps, MaxOps) }

// Orders yields the runs in which one actor is interrupted by the other, who may be interrupted once in turn. Further
// switches come only from waiting. That shows every anomaly of two actors that one stale read can cause.
// Each run is overwritten by the next.
func (m *Model) Orders() iter.Seq[*Run] {
	return func(yield func(*Run) bool) {
		p := m.newPlayer()
		for first := range m.Actors {
			if m.Twins && first > 0 {
				return
			}
			heads, seconds := m.switchPoints(first), append(m.switchPoints(1-first), MaxOps)
			for _, second := range slices.Backward(seconds) {
				for _, head := range heads {
					if run := p.play(first, head, second); run != nil && !yield(run) {
						return
					}
				}
			}
		}
	}
}

// switchPoints lists the operations before which a switch can make a difference. The others commute with all that the rival does.
func (m *Model) switchPoints(actor int) (points []int) {
	if chosen := m.Actors[actor].Switches; chosen != nil {
		return slices.Clip(chosen)
	}
	for i, op := range m.Actors[actor].Ops {
		bears := slices.ContainsFunc(m.Actors[actor].Against[i], func(r Relation) bool { return r != 0 })
		isBorne := slices.ContainsFunc(m.Actors[1-actor].Against, func(relations []Relation) bool { return relations[i] != 0 })
		if i > 0 && (bears || isBorne || op.Kind == Commit || op.Kind == Rollback || op.Kind == Unlock) {
			points = append(points, i)
		}
	}
	return points
}
