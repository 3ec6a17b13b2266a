package trace

import "github.com/racevet/racevet/internal/flow"

// EntryKind is the way in which code comes to run.
type EntryKind uint8

// The kinds of entry.
const (
	Startup    EntryKind = iota // once, to prepare the program, or as one of its commands
	Exported                    // for callers that are out of sight, who may call at the same time
	Request                     // for each request or message
	Background                  // on a goroutine, a timer or a subscription
)

// Entry is a place where a trace starts, and all that is known of how it comes to run.
type Entry struct {
	Kind EntryKind
	Name string
	Func *flow.Func
	// Route is the method and path under which a handler is registered, as far as they are known.
	Route string
	// Parent is the entry that starts or registers it, and Others lists any more that do so in the same way.
	Parent *Entry
	Others []*Entry
	// Root is the import path of the root package whose process runs it.
	Root string
	// Spawn is the go statement that starts it, in Parent's trace.
	Spawn *Event
	// Caller is the call of Parent's trace from which it was detached.
	Caller *Call

	// Queued says that it is a function which is sent on a channel, for a worker to run. Queue names the channel, if it is shared.
	Queued bool
	Queue  Resource

	// Repeats says that it can run beside itself, and Loop is the loop that starts it, if that is why.
	Repeats bool
	Loop    *Loop
	// Recurs says that it runs again and again, as a job or a subscription does.
	Recurs bool
	// Lasts says that it has a loop which goes on for as long as the program does.
	Lasts bool
	// Command marks a subcommand, and OneOff all that belongs only to commands which do not serve.
	Command, OneOff bool
	// Wires says that it may build the objects which later entries use.
	Wires bool

	// Detached marks a call that Parent's trace could not afford. It starts with that call's arguments, locks and transaction.
	// Looping says that the call is in a worker's loop, and Listening that the loop waits for messages.
	Detached, Looping, Listening bool
	// Inferred says that only the call graph shows it to run, so that its arguments and its transaction are unknown.
	// Guarded says that such a caller takes a lock.
	Inferred, Guarded bool
	// Presumed says that it is a function value which nothing in sight calls, so that it may or may not run beside others.
	Presumed bool
	// Elected says that only the winner of a claim starts it.
	Elected bool
	// Solo marks a method that is run alone, to learn what it does to its receiver. Callers says who really calls it.
	Solo    bool
	Callers Callers
}

// Callers says who calls a method.
type Callers uint8

// The callers.
const (
	Nobody    Callers = iota
	OwnType           // the other methods of its type, and the functions that construct it
	Program           // other code that is in sight
	Importers         // also code that is out of sight, as it is part of a library's API
)

// Concurrent reports whether the entry may run while the program serves, with nothing out of sight to keep others away.
func (e *Entry) Concurrent() bool {
	return (e.Kind != Startup || e.Lasts) && !e.OneOff && !e.Guarded && !e.Solo
}

// RunsOnce reports whether the entry is start-up, or a part of it that has a goroutine or a trace of its own.
func (e *Entry) RunsOnce() bool {
	for e.Kind == Background && (e.Spawn != nil || e.Detached) && !e.Repeats && !e.Looping {
		if e.Spawn != nil && e.Spawn.Loop.Serves() {
			return false
		}
		e = e.Parent
	}
	return e.Kind == Startup
}

// Borrows reports whether the entry is part of another's work, and was handed values of which it knows less than that one.
func (e *Entry) Borrows() bool {
	return e.Inferred || ((e.Detached || e.Spawn != nil) && e.Parent.Kind != Startup)
}
