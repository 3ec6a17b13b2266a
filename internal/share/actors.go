package share

import (
	"slices"

	"github.com/racevet/racevet/internal/trace"
)

// LocksAcrossProcesses reports whether the program takes a distributed lock, and so expects copies of itself.
func (p *Index) LocksAcrossProcesses() bool { return p.locksAcross }

func isDistributedLock(e *trace.Event) bool {
	return e.Kind == trace.Lock && e.Distributed && !e.UntilCommit && (!e.Claimed || len(e.Ends) > 0) && !e.AtStartup()
}

// IsLone reports whether, in one process, e's entry never runs beside itself.
func (p *Index) IsLone(e *trace.Event) bool {
	entry := goroutineOf(e)
	for at := entry; at != nil; at = at.Parent {
		switch {
		case at.Queued:
			return !p.hasConsumers(at.Queue)
		case at.Kind == trace.Exported, at.Repeats, at.Inferred, at.Recurs && at != entry:
			return false
		}
	}
	return e.Actor == nil || !entry.Recurs // each round of a job starts a goroutine of its own
}

// SameActor reports whether one goroutine does both events, as far as their entries show.
func SameActor(a, b *trace.Event) bool {
	x, y := goroutineOf(a), goroutineOf(b)
	if x.Queued && y.Queued {
		return x.Queue == y.Queue
	}
	if (x.Queued && standsInForWorker(b)) || (y.Queued && standsInForWorker(a)) {
		return true
	}
	// A goroutine is seen twice: in the trace that starts it, and in its own.
	return x.Func == y.Func || (b.Actor != nil && x.Spawn == b.Actor) || (a.Actor != nil && y.Spawn == a.Actor)
}

// standsInForWorker reports whether e is in a job that its submitter runs itself, as the worker is gone.
func standsInForWorker(e *trace.Event) bool {
	return slices.ContainsFunc(e.Within, func(span *trace.Event) bool { return span.Turn })
}

// goroutineOf is the entry of the goroutine on which e's trace runs.
func goroutineOf(e *trace.Event) *trace.Entry {
	entry := e.Call.Entry
	for entry.Detached {
		entry = entry.Parent
	}
	return entry
}
