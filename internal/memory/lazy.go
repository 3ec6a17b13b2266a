package memory

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A lazy fill takes one of three forms.
//
//	if c.table == nil { c.table = map[K]V{}; load(c.table) }             the value is put in place, then filled
//	if !c.ready { c.ready = true; c.table = load() }                     a flag is set, then its neighbours
//	if len(c.list) == 0 { for … { c.list = append(c.list, item) } }      the first item makes it look built
//
// What makes a later write a fill is that only the miss makes it, and that a caller who finds the value
// in place relies on it. A write that hit and miss both reach is ordinary use.

// LazyFill is a value, or its ready flag, that is put in place on a miss and completed afterwards.
type LazyFill struct {
	Publication *trace.Event
	// Guards lists the reads, and the claim, whose miss leads to the publication, nearest first.
	Guards []*trace.Event
	// Fills lists the later writes that only the miss makes.
	Fills []*trace.Event
	// Built holds where this run is the one that builds.
	Built cond.Cond
	// Flag marks the second form, and Gradual the third.
	Flag, Gradual bool
}

// Guards lists the reads of a location whose "not yet" leads to a write of it, nearest first. [replacedanyway]
func Guards(t *trace.Trace, write *trace.Event) []*trace.Event {
	var guards []*trace.Event
	if write.Verb == state.Claim || (write.Verb == state.Take && write.Tested()) {
		guards = append(guards, write)
	}
	if write.Value.IsZero() {
		return guards
	}
	for _, read := range t.Before(write) {
		if read.Kind == trace.Read && trace.Same(read.Key, write.Key) && read.Tested() && secondCallerOf(t, read, write).isStopped() {
			guards = append(guards, read)
		}
	}
	return guards
}

// LazyFillOf reports whether a write publishes something that its miss then goes on to complete.
func LazyFillOf(p *engine.Program, t *trace.Trace, write *trace.Event) (LazyFill, bool) {
	stores := write.Verb == state.Set || write.Verb == state.Claim || write.Verb == state.Take
	if write.Resource.Store != state.Memory || !stores || write.Value == nil {
		return LazyFill{}, false
	}
	if guard := emptinessTest(t, write); guard != nil {
		return LazyFill{
			Publication: write, Guards: []*trace.Event{guard}, Fills: []*trace.Event{write},
			Built: t.And(guard.Guard, guard.Missing), Gradual: true,
		}, true
	}
	_, constant := write.Value.Constant()
	l := LazyFill{Publication: write, Built: write.Guard, Flag: constant && !write.Element()}
	if !l.Flag && !write.Publishes() {
		return l, false
	}
	if l.Guards = Guards(t, write); len(l.Guards) == 0 {
		return l, false
	}
	// The nearest guard has the last word, as the first may belong to an earlier operation.
	if l.refusesHit(t, l.Guards[0]) {
		return l, false // it is a claim, and nobody uses what a hit finds [reclaimed]
	}
	if write.Verb == state.Claim && (len(l.Guards) == 1 || write.Element()) {
		l.Built = t.And(l.Built, write.Missing.Not())
	} else if write.Verb == state.Take {
		l.Built = t.And(l.Built, write.Missing)
	}
	l.Fills = l.findFills(p, t)
	return l, len(l.Fills) > 0
}

// LastFill is the write that completes it.
func (l LazyFill) LastFill() *trace.Event { return l.Fills[len(l.Fills)-1] }

func (l LazyFill) firstGuard() *trace.Event { return l.Guards[len(l.Guards)-1] }

// refusesHit reports whether a caller whom a guard shows the value in place gets nothing but an error.
func (l LazyFill) refusesHit(t *trace.Trace, guard *trace.Event) bool {
	return guard != l.Publication && !t.Meet(l.Hit(t, guard), t.Succeeds(trace.Common(guard, l.Publication)))
}

func (l LazyFill) findFills(p *engine.Program, t *trace.Trace) (fills []*trace.Event) {
	pub := l.Publication
	for _, e := range t.Following(pub) {
		if e.Kind != trace.Write || !l.completes(e) || isWorkersOwn(e, pub) {
			continue
		}
		if t.Meet(e.Guard, l.Built) && t.Implies(e.Path, l.Built) && l.isReliedOn(p, t, e) {
			fills = append(fills, e)
		}
	}
	return fills
}

// completes reports whether a write adds to what the publication stands for.
func (l LazyFill) completes(e *trace.Event) bool {
	pub := l.Publication
	switch {
	case e.Verb == state.Delete || (e.Value.IsZero() && e.Value.Type.Kind != flow.Struct): // the struct{}{} of a set is a zero
		return false
	case l.Flag:
		isBool := e.Type().Kind == flow.Bool || (e.Value != nil && e.Value.Type.Kind == flow.Bool)
		isFlag := isBool && !e.Element()
		isData := !isFlag && !e.Type().Failure && e.Verb != state.Add // [counted]
		return isData && e.Sibling(pub) && !e.Overlaps(pub)
	case e.Fills(pub):
		return e.Deferral == nil || e.Deferral == pub.Deferral
	}
	return !pub.Element() && e.Overlaps(pub) && e.Value.Appends()
}

// isWorkersOwn reports whether e is in a loop that goes on serving after start, and so is no step toward a
// finished value. [pumped] [workerfills]
func isWorkersOwn(e, start *trace.Event) bool {
	return e.Loop != nil && e.Loop != start.Loop && (e.Loop.Waits || e.Loop.Endless) && e.Async()
}

// isReliedOn reports whether a caller who finds the value in place takes what fill writes for granted. [unrelied]
func (l LazyFill) isReliedOn(p *engine.Program, t *trace.Trace, fill *trace.Event) bool {
	if l.isRedone(t, fill) {
		return false
	}
	if !l.Flag && l.isHandedOut(fill) {
		return true
	}
	guard := l.firstGuard()
	return slices.ContainsFunc(t.On(fill.Resource), func(read *trace.Event) bool {
		if read.Kind != trace.Read || read.Index < guard.Index || !t.Meet(read.Guard, l.Hit(t, guard)) {
			return false
		}
		return !l.Flag || l.vouchesFor(p, t, read, fill)
	})
}

// isRedone reports whether a caller who finds the value in place, and an item of it missing, stores that item itself. [warmedmemo]
func (l LazyFill) isRedone(t *trace.Trace, fill *trace.Event) bool {
	hit := l.Hit(t, l.firstGuard())
	return fill.Element() && slices.ContainsFunc(t.On(fill.Resource), func(store *trace.Event) bool {
		isOwnItem := store.Kind == trace.Write && store.Element() && store.Index > fill.Index && t.Meet(store.Guard, hit)
		return isOwnItem && store.Target.Type == fill.Target.Type && len(Guards(t, store)) > 0
	})
}

// vouchesFor reports whether a flag means "built" to a read of its neighbour. Many flags are states, such as connected
// or busy, beside which other fields happen to change. A ready flag stays set, or the value is what the caller
// came for. [busyflag] [updater]
func (l LazyFill) vouchesFor(p *engine.Program, t *trace.Trace, read, fill *trace.Event) bool {
	call := trace.Common(l.firstGuard(), read)
	if call.Distance(fill) > maxReach || call.Distance(read) > maxReach {
		return false
	}
	writesToo := slices.ContainsFunc(t.After(read), func(e *trace.Event) bool {
		return e.Kind == trace.Write && (e.Call == read.Call || e.Value.From(read)) && t.Meet(e.Guard, l.Hit(t, l.firstGuard()))
	})
	return !writesToo && (!p.IsEmptied(l.Publication.Resource) || isReturned(call, read))
}

// isHandedOut reports whether a caller who finds the value in place is given it, a copy, or something that it holds.
// What only passes on the results of a claim, as a typed LoadOrStore does, leaves that to the caller who fills.
func (l LazyFill) isHandedOut(fill *trace.Event) bool {
	getter := func(guard *trace.Event) *trace.Call {
		if guard == l.Publication {
			return trace.Common(guard, fill)
		}
		return trace.Common(guard, l.Publication)
	}
	result := getter(l.firstGuard()).Result
	if result != nil && result.Op == trace.OpTuple {
		result = result.Args[0]
	}
	isGiven := func(guard *trace.Event) bool { return isReturned(getter(guard), guard) }
	return mayBe(result, l.Publication.Value.Place) || slices.ContainsFunc(l.Guards, isGiven)
}

// mayBe reports whether a result points to an object on some path.
func mayBe(result *trace.Term, object *trace.Location) bool {
	return trace.SearchTree(result, func(v *trace.Term) []*trace.Term { return v.Args }, func(v *trace.Term) (found, descend bool) {
		return v.Op == trace.OpAddr && v.Place == object, v.Op == trace.OpChoice || v.Op == trace.OpBoxed
	})
}

// isReturned reports whether a call, or one of its callers, returns something from the location that read looks at.
func isReturned(call *trace.Call, read *trace.Event) bool {
	for ; call != nil; call = call.Parent {
		if slices.ContainsFunc(call.Result.Origins(), func(o trace.Origin) bool { return o.Event.Overlaps(read) }) {
			return true
		}
	}
	return false
}

// emptinessTest finds the test for an empty container that leads to a loop which adds to it.
func emptinessTest(t *trace.Trace, write *trace.Event) *trace.Event {
	if write.Loop == nil || (!write.Element() && !write.Value.Appends()) {
		return nil
	}
	for _, read := range t.Before(write) {
		if read.Kind == trace.Write {
			return nil
		}
		beforeLoop := read.Loop != write.Loop && write.Loop.Call.Depth >= trace.Common(read, write).Depth
		if beforeLoop && !read.Element() && read.Missing != cond.False && t.Implies(write.Guard, read.Missing) {
			return read
		}
	}
	return nil
}

// Hit holds where a guard finds the value in place.
func (l LazyFill) Hit(t *trace.Trace, guard *trace.Event) cond.Cond {
	hit := t.And(guard.Guard, l.Built.Not())
	switch {
	case guard.Missing == cond.False || l.Flag:
		return hit
	case guard == l.Publication: // a claim, which is lost
		return t.And(hit, guard.Missing)
	}
	return t.And(hit, guard.Missing.Not())
}
