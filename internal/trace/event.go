package trace

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
)

// Kind is the kind of an effect.
type Kind uint8

// The kinds of effect.
const (
	Read Kind = iota
	Write
	Lock
	Unlock
	Begin
	Commit
	Rollback
	Spawn
	Outside // work that the engine cannot see into, or a send or close on a channel
	Wait    // for another goroutine
	Refuse  // answers a request with an error
	Log     // recorded only soon after a write to a table
)

// Resource names a table, a key pattern, or a field or variable, in the same way in every trace.
type Resource struct {
	Store state.Store
	Name  string
}

// Event is one effect, in the context of one chain of calls.
type Event struct {
	Index int // in its trace; where two events lie on one path, the lower comes first
	Call  *Call
	// Guard says when it happens. Path leaves out which of several objects a pointer holds.
	Guard, Path cond.Cond
	// Within lists the locks that may be held and the transactions that may be open.
	// Sometimes lists those of them that a request can avoid, by what it brings.
	Within, Sometimes []*Event
	Loop              *Loop
	Deferral          *Deferral
	// Actor is the Spawn of the goroutine that does it, or nil for the entry's own.
	Actor *Event
	// Variant says within which of several implementations it happens; nil for none.
	Variant *Variant

	Resource Resource
	Label    string // the resource, for people
	// Failed holds when the store gives an error. Missing holds when a read finds nothing or a zero,
	// when a write matches no row, and when a claim or a lock is lost. Both are False if the code never asks.
	Failed, Missing cond.Cond
	// Key picks an element or a key, and Part a field or member of it.
	Key, Part, Value *Term
	Sign             int // of an Add
	Tx               *Event

	// Query describes an operation on a table, or on a record encoded under a key.
	*Query
	// Hold describes a Lock or a Begin, and is shared with the events that end it.
	*Hold

	Kind   Kind
	Verb   state.Verb
	Work   state.Work // of an Outside
	Atomic bool       // goes through sync/atomic, sync.Map or a script
	Counts bool       // its result is a number of rows or members
	// Conditional says that a script runs the command only if a test passes, and Compared that it tests a token.
	Conditional, Compared bool
	// Swaps says that a write to a key gives the value that it has replaced.
	Swaps bool
	// Twin marks the update that an upsert may make instead of its insert, which comes just before.
	Twin bool
	// Many says that a read fills a list, or that a write stores one.
	Many bool
	// InProcess says that a key is in a cache of this process alone.
	InProcess bool
	// Forever says that a key is set with no expiry.
	Forever bool
	// Blank says that the value written to memory is nil or holds nothing yet.
	Blank bool
	// TestedUnseen says that what a read has found goes to a function that gives a verdict, and that the trace could not afford.
	TestedUnseen bool
	// GuessedHandle says that the handle which it uses is of unknown origin, and may be a transaction.
	GuessedHandle bool
	MissIsError   bool
	// HidesStore marks a call that the trace has not followed, and that can reach a store.
	HidesStore bool
	// Unresolved marks a call of a function value or an interface that nothing in sight implements.
	Unresolved bool
	Logged     bool

	// Preset is what was put in the location that is read, before others could reach it. It is nil for nothing.
	Preset *Preset
	// Releases is the mutex that a wait on a sync.Cond gives up meanwhile.
	Releases *Event
	Instr    *flow.Instr
	// Named is the field or variable that it touches, and Target the very location within.
	Named, Target *Location
	Lease         *Event // the lock that a claim of a key opens
	// Pool is the location of the database handle that it uses, where that is known.
	Pool      *Location
	Questions []cond.Var
}

// Preset is a value that start-up or a constructor has put in a location.
type Preset struct {
	By *Entry
	// Always says that it does so on every path, and to this very object.
	Always bool
}

// Hold is the span of a lock or a transaction.
type Hold struct {
	Start *Event
	Ends  []*Event

	Shared      bool // a read lock, or a semaphore that admits several
	Distributed bool
	Private     bool // a mutex that no other goroutine can reach
	Once        bool
	Optimistic  bool // a WATCH, which guards only what is written in MULTI
	Assumed     bool // a callback handed to code that is out of sight, which may well lock
	Claimed     bool // a key that was set if absent, which is a lock if it is also deleted
	UntilCommit bool
	Try         bool // it may give up, and tells so only in its result
	Turn        bool // it stands for a worker's turn, where a job is run for want of that worker
	Joins       bool // a transaction that is begun under the lock only joins one from before it

	Isolation sqltext.Isolation
	// Given says that the transaction was begun before the trace.
	Given bool
	// Implicit says that an ORM began it around one write and its hooks.
	Implicit bool

	Open cond.Cond
}

// Loop is one run of a loop.
type Loop struct {
	Call   *Call
	Parent *Loop
	Guard  cond.Cond // where it is reached
	// Rows is the read through whose rows it steps, or nil.
	Rows *Event
	// Unrolled says that each iteration has events of its own. Otherwise one stands for all.
	Unrolled bool
	// Waits says that the loop is driven by a channel, a ticker or a queue.
	Waits bool
	// Endless says that it goes on for as long as the program does.
	Endless bool
	// Lasting says that it has no end, or waits for the world outside the program, as a worker's does.
	Lasting bool
}

// Deferral is a deferred call.
type Deferral struct {
	Call  *Call
	Guard cond.Cond
	Index int // of the first event after the defer statement

	Instr *flow.Instr
}

// Pos is the place of the defer statement.
func (d *Deferral) Pos() finding.Pos { return d.Call.Func.Pos(d.Instr) }

// Pos is the place of the instruction that has the effect.
func (e *Event) Pos() finding.Pos { return e.Call.Func.Pos(e.Instr) }

// IsAccess reports whether e reads or writes a resource.
func (e *Event) IsAccess() bool { return e.Kind == Read || e.Kind == Write }

// Excludes reports whether e is a lock that keeps other requests out.
func (e *Event) Excludes() bool { return e.Kind == Lock && !e.Shared && !e.Private }

// Holds reports whether span is in force at e.
func (e *Event) Holds(span *Event) bool { return slices.Contains(e.Within, span) }

// Locked reports whether any lock that others can take is held at e.
func (e *Event) Locked() bool {
	return slices.ContainsFunc(e.Within, func(span *Event) bool { return span.Kind == Lock && !span.Private })
}

// HoldsLike reports whether e holds a lock of the same name as lock, which may be of another trace.
func (e *Event) HoldsLike(lock *Event) bool {
	return slices.ContainsFunc(e.Within, func(span *Event) bool {
		return span.Kind == Lock && (span.Resource == lock.Resource || span.Assumed)
	})
}

// Spanning lists the locks that keep others out from a until b.
func Spanning(a, b *Event) []*Event {
	var locks []*Event
	for _, lock := range a.Within {
		if lock.Excludes() && b.Holds(lock) && !slices.Contains(b.Sometimes, lock) && (!lock.Optimistic || b.Tx != nil) {
			locks = append(locks, lock)
		}
	}
	return locks
}

// Async reports whether e runs on a goroutine, listener or worker loop, rather than for a waiting caller.
func (e *Event) Async() bool {
	entry := e.Call.Entry
	return e.Actor != nil || e.Loop.Listens() || entry.Listening || entry.Kind == Background || (entry.Kind == Startup && e.Loop.Serves())
}

// AtStartup reports whether e happens once, as the program starts or in a one-off command, and not while it serves.
func (e *Event) AtStartup() bool {
	entry := e.Call.Entry
	return entry.OneOff || (entry.RunsOnce() && !e.Loop.Serves())
}

// InOwnTx reports whether e runs in a transaction that the code itself has begun.
func (e *Event) InOwnTx() bool { return e.Tx != nil && !e.Tx.Implicit }

// MayBeInTx reports whether e runs in a transaction, or may for all that is known.
func (e *Event) MayBeInTx() bool { return e.Tx != nil || e.txUnknown() }

// InUnknownTx reports whether nothing shows if e runs in a transaction of its caller's.
func (e *Event) InUnknownTx() bool { return !e.InOwnTx() && e.txUnknown() }

func (e *Event) txUnknown() bool { return e.GuessedHandle || e.Call.Entry.Inferred }

// Serves reports whether l, or a loop around it, is a worker's, and goes on while the program serves. l may be nil.
// On a goroutine of its own any loop without a counter may be, but in main such a loop is most often a retry.
func (l *Loop) Serves() bool {
	return l != nil && (l.Lasting || ((l.Endless || l.Waits) && l.Call.Entry.Kind != Startup) || l.Parent.Serves())
}

// Listens reports whether l, or a loop around it, waits for messages. l may be nil.
func (l *Loop) Listens() bool { return l != nil && (l.Waits || l.Parent.Listens()) }

// Within reports whether l is outer, or lies inside it. l may be nil.
func (l *Loop) Within(outer *Loop) bool { return l != nil && (l == outer || l.Parent.Within(outer)) }

// Repeated reports whether e stands for several runs of one instruction within call.
func (e *Event) Repeated(call *Call) bool {
	for loop := e.Loop; loop != nil && loop.Call.Depth >= call.Depth; loop = loop.Parent {
		if !loop.Unrolled {
			return true
		}
	}
	return false
}

// AnyKey is the name of a key of which nothing is known.
const AnyKey = "*"
