// Package share answers the second question of a race: do two actors touch the same thing?
//
// A table or a key is common to all processes. For memory it takes evidence that two goroutines reach one object.
// Traces are matched by resource: a table, a key pattern or a field.
package share

import (
	"iter"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/memo"
	"github.com/racevet/racevet/internal/parallel"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Index holds a program's traces, and finds their events by resource. It is safe for concurrent use.
type Index struct {
	program *link.Program
	traces  []*trace.Trace
	// singletons holds the types whose objects only set-up makes.
	singletons map[string]bool
	accesses   map[trace.Resource][]*trace.Event
	// prepared holds the functions that use a store as a server starts.
	prepared map[*flow.Func]bool

	// consumers holds, for each channel, the entries that wait on it in a loop.
	consumers map[trace.Resource][]*trace.Entry

	// byEntry finds the trace of an event.
	byEntry map[*trace.Entry]*trace.Trace
	// locksAcross says that the program takes a distributed lock.
	locksAcross bool

	guarded, emptied memo.Map[trace.Resource, bool]
}

// New indexes finished traces.
func New(program *link.Program, traces []*trace.Trace, singletons map[string]bool) *Index {
	p := &Index{program: program, traces: traces, accesses: map[trace.Resource][]*trace.Event{}, prepared: map[*flow.Func]bool{}}
	p.singletons, p.consumers = singletons, map[trace.Resource][]*trace.Entry{}
	p.byEntry = map[*trace.Entry]*trace.Trace{}
	for _, t := range traces {
		p.byEntry[t.Entry] = t
		for _, e := range t.Events {
			p.noteConsumer(e)
			p.locksAcross = p.locksAcross || isDistributedLock(e)
			if !e.IsAccess() || e.Resource.Name == "" {
				continue
			}
			p.accesses[e.Resource] = append(p.accesses[e.Resource], e)
			if e.Kind == trace.Write && e.Resource.Store == state.Table && !t.Entry.OneOff && e.AtStartup() {
				for call := range e.Calls() {
					p.prepared[call.Func] = true
				}
			}
		}
	}
	return p
}

// Traces yields each trace. Rules run at the same time, so a trace's methods may be called only while it is yielded.
func (p *Index) Traces() iter.Seq[*trace.Trace] {
	return func(yield func(*trace.Trace) bool) {
		for _, t := range p.traces {
			if !t.Lend(yield) {
				return
			}
		}
	}
}

// MapTraces gives the result of f for each trace. It runs f on several at once, each under the terms of Traces.
func MapTraces[Result any](p *Index, f func(*trace.Trace) Result) []Result {
	return parallel.Map(p.traces, func(t *trace.Trace) (result Result) {
		t.Lend(func(t *trace.Trace) bool {
			result = f(t)
			return true
		})
		return result
	})
}

// Lend lets use ask questions of an event's trace. It must not be called while another trace is lent or yielded.
func (p *Index) Lend(e *trace.Event, use func(*trace.Trace) bool) bool {
	t := p.byEntry[e.Call.Entry]
	return t != nil && t.Lend(use)
}

// Accesses lists the reads and writes of a resource in all traces. Their guards mean nothing outside their own.
func (p *Index) Accesses(r trace.Resource) []*trace.Event { return p.accesses[r] }

// Serves reports whether e is an actor's: it happens while the program serves, and is no step of set-up.
func (p *Index) Serves(e *trace.Event) bool {
	return e.Call.Entry.Concurrent() && !e.AtStartup() && !p.replays(e)
}

// replays reports whether a request comes to e through a call that start-up has already made, with nothing of
// its own, as an admin's "check the schema" does. Such a step finds its work done.
func (p *Index) replays(e *trace.Event) bool {
	if e.Call.Entry.Kind != trace.Request || e.Actor != nil || e.Resource.Store != state.Table {
		return false
	}
	for call := range e.Calls() {
		if call.Fixed && p.prepared[call.Func] {
			return true
		}
	}
	return false
}
