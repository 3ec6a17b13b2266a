package catalog

import (
	"strings"

	"github.com/racevet/racevet/internal/state"
)

// Func describes a library function.
type Func struct {
	Action Action
	Verb   state.Verb
	// Takes says what each argument is. The last clause gets all the arguments that remain.
	Takes []Clause
	// Implies is a clause that the call adds with no argument.
	Implies Clause
	// Template is the SQL that a call stands for, with %s for its column, which is the first argument unless OfColumn is set.
	// A %o takes an operator from the next argument.
	Template string
	// Sign is +1 or -1 where an Add raises or lowers by its amount.
	Sign  int
	Flags Flag
	// Work is what an Outside call does.
	Work state.Work
	// Library is set by Lookup.
	Library *Library
}

// Has reports whether f has the flag.
func (f Func) Has(flag Flag) bool { return f.Flags&flag != 0 }

// Sends reports whether a call of f reads or writes a store that other processes share.
func (f Func) Sends() bool {
	switch f.Action {
	case Access, Command, Script, Run, SendBatch:
		return f.Library.Store != state.Memory && !f.Library.InProcess
	}
	return f.Has(Unread)
}

// Flag qualifies a Func.
type Flag uint64

// The flags.
const (
	// MissIsError: finding nothing gives the library's not-found error.
	MissIsError Flag = 1 << iota
	// Counts: the result is a number of rows or members.
	Counts
	// Keyed: the argument after the key names a part of the value, such as a hash's field. A lock excludes only an equal key.
	Keyed
	// Shared: other holders of the lock are let in.
	Shared
	// Distributed: the lock holds across processes.
	Distributed
	// Concurrent: the callback can run beside itself.
	Concurrent
	// SkipsZero: a record's zero fields are not written.
	SkipsZero
	// InsertsNew: a record without a primary key is inserted, and so is one that matches no row.
	InsertsNew
	// CreatesMissing: a read that finds nothing inserts the row.
	CreatesMissing
	// FillsMissing: a read that finds nothing gives its record the values that it has looked for.
	FillsMissing
	// InPlace: the result is a builder that its methods change, rather than copy.
	InPlace
	// ManyKeys: every argument is a key.
	ManyKeys
	// ManyRows: it writes a list of rows.
	ManyRows
	// ByKey: the record's primary key is a condition.
	ByKey
	// Unread: outside work that reads or writes a store.
	Unread
	// Fresh: no two calls give the same value.
	Fresh
	// Serial: the job that it wraps or schedules never runs beside itself.
	Serial
	// HandlerFirst: a route's handler comes before its middleware.
	HandlerFirst
	// Word: its own name is a word of the command that is being built.
	Word
	// Lifetime: the result is the time that a key has left, and -2 if there is no such key.
	Lifetime
	// Releases: it gives up its caller's mutex while it waits.
	Releases
	// Scans: it goes through the keys of a bucket, or those that match a pattern.
	Scans
	// Copies: the result is a new builder, even where the receiver changes in place.
	Copies
	// DropsZero: a record's zero fields are not written, even where they are named.
	DropsZero
	// EachArgument: every argument is a record, or a service, of its own.
	EachArgument
	// Unlocked: a locking clause is left out of the query.
	Unlocked
	// OfColumn: its receiver is a column, or an expression of one.
	OfColumn
	// NilOnMiss: a pointer that it is to fill stays nil where there is no row, and that is no error.
	NilOnMiss
	// NoHooks: the record's hooks do not run.
	NoHooks
	// NilReply: a miss gives nil, and no error.
	NilReply
	// TrueIfLost: its first bool says that the key was there already.
	TrueIfLost
	// Locks: the row that it reads is locked for update.
	Locks
	// Changes: it counts only the rows that were given a new value.
	Changes
	// Ordered: the middleware of its receiver stands in front of what it adds only if that was added first.
	Ordered
	// VisitsRows: it calls its callback with each record that it finds.
	VisitsRows
	// OwnModel: its first argument says which table is meant, whatever model the handle has.
	OwnModel
	// KeyInRecord: the primary key of the record that it writes is a condition, where the model has none.
	KeyInRecord
	// Unlinks: it takes the members that it is given out of a record's list; with no argument, all.
	Unlinks
	// Relinks: the members that it is given become the whole of a record's list.
	Relinks
	// Swaps: a write gives the value that it has replaced.
	Swaps
	// Global: it is a function that stands for a method of the package's own object.
	Global
	// Batches: it calls its callback, with its handle, once it has found some rows.
	Batches
	// Reversed: it goes through a list from the end.
	Reversed
	// Ranged: the two arguments after the key bound the members that it removes.
	Ranged
)

// The rest are shorthands for entries.

// methods is the key of Funcs that names each of some methods on each of some types.
func methods(types, names string) string {
	var key []string
	for receiver := range strings.FieldsSeq(types) {
		for name := range strings.FieldsSeq(names) {
			key = append(key, receiver+"."+name)
		}
	}
	return strings.Join(key, " ")
}

func step(takes ...Clause) Func { return Func{Action: Step, Takes: takes} }

// term makes a condition or an expression from a template.
func term(template string) Func { return Func{Action: Term, Template: template} }

// ofColumn is term for a method of a column.
func ofColumn(template string) Func { return Func{Action: Term, Template: template, Flags: OfColumn} }

// where adds a condition on the column that is its first argument.
func where(template string) Func {
	return Func{Action: Step, Template: template, Takes: []Clause{Where}}
}

func statement(verb state.Verb, takes ...Clause) Func {
	return Func{Action: Step, Verb: verb, Takes: takes}
}

func run(verb state.Verb, flags Flag, takes ...Clause) Func {
	return Func{Action: Run, Verb: verb, Flags: flags, Takes: takes}
}

func access(verb state.Verb, flags Flag) Func { return Func{Action: Access, Verb: verb, Flags: flags} }

func add(sign int, flags Flag) Func { return Func{Action: Access, Verb: Add, Sign: sign, Flags: flags} }

var unread = Func{Flags: Unread}

func does(action Action) Func { return Func{Action: action} }
