package share

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Two goroutines contend for memory only if both of these are shown.
//
// They reach one object. It is a package variable, or set-up has made it, or it is reached from one of
// those, or the entry that made it has handed it to goroutines. It is one goroutine's own if that has just made
// it, has put it under a random key, or has taken it out of the place where others could find it.
//
// Two of them run at once. Between the entry and the maker of the object, something multiplies: requests, a go
// statement in a loop, a queue with several consumers. A goroutine that is started once does not race itself.
//
// A library's callers are out of sight. There a lock or an atomic is the evidence: see library.go.

// Contended reports whether two goroutines can run e at once on the same data. Tables and keys are
// common to all replicas; for memory it takes evidence that the object is shared.
func (p *Index) Contended(e *trace.Event) bool {
	entry := e.Call.Entry
	if e.Resource.Store != state.Memory || !entry.Concurrent() {
		return p.Serves(e)
	}
	if e.Actor != nil || !p.isReachable(e) { // a goroutine has a trace of its own
		return false
	}
	if entry.Kind == trace.Exported {
		return p.promisesConcurrency(e)
	}
	return p.multiplies(entry, e.Target.Object)
}

// IsUsedAgain reports whether a later call, of any goroutine, can find what e leaves behind.
func (p *Index) IsUsedAgain(e *trace.Event) bool {
	return p.Contended(e) || (p.isReachable(e) && p.Synchronized(e))
}

// multiplies reports whether an entry can run beside itself on one object.
func (p *Index) multiplies(entry *trace.Entry, o *trace.Object) bool {
	for at := entry; at != nil && at != o.Owner; at = at.Parent {
		// for _, item := range items { s := new(state); go s.run() }
		perObject := at.Parent == o.Owner && at.Loop != nil && o.Loop.Within(at.Loop)
		perObject = perObject || isDealtOut(o, at)
		switch {
		case at.Queued:
			return p.hasConsumers(at.Queue)
		case at.Kind == trace.Exported: // nothing says that it is called twice
		case at.Repeats && !perObject, at.Recurs && at != entry:
			return true
		}
	}
	return false
}

// isDealtOut reports whether an object is one of many that a loop has made, and another loop hands to a goroutine each.
//
//	for i := range parts { go work(parts[i]) }
func isDealtOut(o *trace.Object, to *trace.Entry) bool {
	for at := range o.Root.Path() {
		o = at.Object // the one through which the goroutine reaches it
	}
	return o.Loop != nil && to.Spawn != nil && to.Loop != nil && !to.Loop.Within(o.Loop)
}

// hasConsumers reports whether several goroutines take their work from a channel.
func (p *Index) hasConsumers(queue trace.Resource) bool {
	consumers := p.consumers[queue]
	return len(consumers) > 1 || (len(consumers) == 1 && consumers[0].Repeats)
}

// noteConsumer records a worker's wait for its next job.
func (p *Index) noteConsumer(e *trace.Event) {
	isWorker := e.Kind == trace.Wait && e.Loop != nil && e.Actor == nil && e.Resource.Name != ""
	if known := p.consumers[e.Resource]; isWorker && !slices.Contains(known, e.Call.Entry) {
		p.consumers[e.Resource] = append(known, e.Call.Entry)
	}
}

// isReachable reports whether another goroutine can come to the location that e touches.
func (p *Index) isReachable(e *trace.Event) bool {
	if e.Target == nil || e.Fresh() || hasRandomKey(e) {
		return false
	}
	return e.Call.Entry.Kind == trace.Exported || p.isKnown(e.Target.Object)
}

// isKnown reports whether it is known where an object comes from. One that was made up from its type is
// known only if there is no other of that type than set-up has made.
func (p *Index) isKnown(o *trace.Object) bool { return o.Supposed == "" || p.singletons[o.Supposed] }

func hasRandomKey(e *trace.Event) bool {
	return e.Key != nil && e.Key.Source&trace.FromChance != 0 && len(e.Key.Origins()) == 0
}

// Lasts reports whether an object outlives the requests and jobs that use it.
func (p *Index) Lasts(o *trace.Object) bool {
	return o.Outside && p.isKnown(o) && (o.Owner == nil || o.Owner.Wires)
}

// Taken reports whether e touches an item that its goroutine has removed from where others could find it.
//
//	job := q.jobs[id]; delete(q.jobs, id); job.attempts++
func Taken(t *trace.Trace, e *trace.Event) bool {
	return slices.ContainsFunc(t.Events[:e.Index], func(removal *trace.Event) bool {
		if removal.Kind != trace.Write || removal.Verb == state.Claim || removal.Target == nil {
			return false
		}
		return removal.Target.Object != e.Target.Object && e.Inside(removal) && !e.Overlaps(removal) && t.Implies(e.Guard, removal.Guard)
	})
}

// Meet reports whether two events, of any traces, can run at the same time on the same data.
func (p *Index) Meet(a, b *trace.Event) bool {
	x, y := a.Call.Entry, b.Call.Entry
	switch {
	case !y.Concurrent():
		return false
	case a.Resource.Store != state.Memory:
		return p.Serves(a)
	case a.AtStartup(), b.AtStartup() && y.Kind == trace.Startup, x.Root != y.Root && x.Root != "" && y.Root != "":
		return false
	case x == y:
		return p.Contended(a)
	case !x.Concurrent() || !p.isReachable(a) || !p.isReachable(b):
		return false
	}
	first, second := a.Target.Object, b.Target.Object
	// A library cannot guard a field that it exports, so there a reader's lock invites nobody to write meanwhile.
	isReadersLock := lockedBeside(b) && (x.Kind != trace.Exported || !token.IsExported(a.Field()))
	isGuarded := p.Synchronized(a) && (a.Atomic || lockedBeside(a) || isReadersLock)
	if !p.Lasts(first) || !p.Lasts(second) {
		isOffered := x.Kind == trace.Exported || y.Kind == trace.Exported
		return isGuarded && (isOffered || first.Owner == second.Owner)
	}
	return isGuarded || (proven(x) && proven(y))
}

// proven reports whether the code shows that the entry runs beside others, where callers and callbacks only may.
func proven(e *trace.Entry) bool {
	if e.Detached {
		return proven(e.Parent)
	}
	return e.Kind == trace.Request || (e.Kind == trace.Background && (e.Spawn != nil || e.Recurs) && !e.Presumed)
}

// HasIdentity reports whether two of v would not be interchangeable: it holds a lock, a channel or a connection.
func (p *Index) HasIdentity(v *trace.Term) bool {
	if v == nil {
		return false
	}
	if v.Op == trace.OpAddr {
		return p.IsStateful(v.Place.Type)
	}
	return p.IsStateful(v.Type)
}

// IsStateful is HasIdentity for every value of a type.
func (p *Index) IsStateful(t *flow.Type) bool { return p.program.IsStateful(t) }
