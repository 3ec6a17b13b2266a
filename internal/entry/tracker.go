// Package entry answers the first question of a race: can this code run beside other code?
//
// Most entries are found by the traces themselves, which see what is registered and started. This package keeps
// track of what has run, in which phase, and proposes entries for the rest, so that no live code goes untraced:
//
//  1. what a library offers to importers that are out of sight
//  2. what set-up may call, if that can register or start more, and so wire what the next ones use
//  3. handlers, by their signature
//  4. what serving code may call, by the call graph, although no trace got there
//  5. methods that were handed to a library, and an ORM's hooks
//  6. function values that set-up made, and that nothing was seen to call
//
// Code that only set-up reaches is neither an actor nor a rival. A subcommand that serves nothing is set-up too.
package entry

import (
	"cmp"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Tracker knows which functions have run, and in which phase.
type Tracker struct {
	program *link.Program
	// owns reports whether this run answers for a package's code that no entry reaches.
	owns  func(pkgPath string) bool
	marks []mark
}

type mark struct {
	// booted is the first entry that ran the function as set-up, and served the first that ran it afterwards.
	booted, served *trace.Entry
	// exposed says that a method was called as an outsider would call it.
	exposed bool
	// proposed says that it was made an entry.
	proposed bool
}

// NewTracker starts with no function run.
func NewTracker(program *link.Program, owns func(pkgPath string) bool) *Tracker {
	return &Tracker{program, owns, make([]mark, len(program.Functions))}
}

// Ran notes the functions that an entry has run. worked lists those that it ran in a worker's loop.
func (t *Tracker) Ran(e *trace.Entry, entered, worked, exposed []*link.Function) {
	once := e.RunsOnce()
	for _, fn := range entered {
		if m := &t.marks[fn.Index]; once {
			m.booted = cmp.Or(m.booted, e)
		} else {
			m.served = cmp.Or(m.served, e)
		}
	}
	for _, fn := range worked {
		t.marks[fn.Index].served = cmp.Or(t.marks[fn.Index].served, e)
	}
	for _, fn := range exposed {
		t.marks[fn.Index].exposed = true
	}
}

// Served reports whether a function has run after set-up.
func (t *Tracker) Served(fn *link.Function) bool { return t.marks[fn.Index].served != nil }

// Booted reports whether a function has run as set-up.
func (t *Tracker) Booted(fn *link.Function) bool { return t.marks[fn.Index].booted != nil }

func (t *Tracker) ran(fn *link.Function) bool { return t.Served(fn) || t.Booted(fn) }

// Status is what becomes of a store call in fn that no trace has come to.
func (t *Tracker) Status(fn *link.Function) finding.Status {
	switch m := t.marks[fn.Index]; {
	case m.served != nil && !m.served.OneOff:
		return finding.Unjudged
	case fn.Live || t.ran(fn):
		return finding.SetUp
	}
	return finding.Dead
}
