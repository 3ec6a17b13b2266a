package memory

import (
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

var (
	// readiness: a flag that says whether something has been built.
	readiness = regexp.MustCompile(`(?i)init|load|read|buil|pars|cache|comput|compil|stat[eu]|phase|^done|once|start|popul|resolv|fetch|fill|setup|valid|prepar|warm|index|prim|boot|config|connect|sync|scan|^has|^have|^ok|^set$`)
)

// LazyFill is a value, or its ready flag, that is put in place on a miss and completed afterwards.
type LazyFill struct {
	Publication *trace.Event
	// Guards lists the reads, and the claim, whose miss leads to the publication.
	Guards []*trace.Event
	// Fills lists the later writes that only the miss makes.
	Fills []*trace.Event
	// Built holds where this run is the one that builds.
	Built cond.Cond
	Flag  bool
	// Gradual says that the first item of a loop is what publishes it.
	Gradual bool
}

// Guards lists the reads of a location whose "not yet" leads to a write of it, nearest first.
func Guards(t *trace.Trace, write *trace.Event) []*trace.Event {
	var guards []*trace.Event
	if write.Verb == state.Claim || write.Verb == state.Take && write.Tested() {
		guards = append(guards, write)
	}
	for _, read := range t.Before(write) {
		if read.Kind == trace.Read && read.Element() == write.Element() && trace.Same(read.Key, write.Key) && slices.ContainsFunc(t.Tests(read, write), func(test trace.Test) bool {
			return admitsAbsent(test) && !write.Value.IsZero() || falsifies(test, write.Value) && !write.Value.IsZero()
		}) {
			guards = append(guards, read)
		}
	}
	return guards
}

// LazyFillOf reports whether a write publishes something that its miss then goes on to complete.
func LazyFillOf(t *trace.Trace, write *trace.Event) (LazyFill, bool) {
	if write.Resource.Store != state.Memory || write.Verb != state.Set && write.Verb != state.Claim && write.Verb != state.Take || write.Value == nil {
		return LazyFill{}, false
	}
	_, constant := write.Value.Constant()
	lazy := LazyFill{Publication: write, Built: write.Guard, Flag: constant && !write.Element()}
	if guard := emptiness(t, write); guard != nil {
		lazy.Guards, lazy.Fills, lazy.Flag, lazy.Gradual = []*trace.Event{guard}, []*trace.Event{write}, false, true
		lazy.Built = t.And(guard.Guard, guard.Missing)
		return lazy, true
	}
	if !lazy.Flag && !write.Publishes() || lazy.Flag && !readiness.MatchString(write.Field()) {
		return lazy, false
	}
	if lazy.Guards = Guards(t, write); len(lazy.Guards) == 0 {
		return lazy, false
	}
	last := lazy.Guards[len(lazy.Guards)-1]
	getter := trace.Common(last, write)
	if last != write && !t.Meet(lazy.Hit(t, last), t.Succeeds(getter)) {
		return lazy, false // a hit is refused, so nobody uses what it finds
	}
	if write.Verb == state.Claim && (len(lazy.Guards) == 1 || write.Element()) {
		lazy.Built = t.And(lazy.Built, write.Missing.Not())
	}
	if write.Verb == state.Take {
		lazy.Built = t.And(lazy.Built, write.Missing)
	}
	// A caller that cannot tell a new value from an old one only uses it.
	onlyGetterFills := !lazy.Flag && getter.Result.From(lazy.Guards[0]) && !getter.ReturnsBool()
	for _, e := range t.Following(write) {
		if onlyGetterFills && !getter.Contains(e) {
			break
		}
		fills := e.Fills(write) && e.Verb != state.Delete && !e.Value.IsZero() && (e.Deferral == nil || e.Deferral == write.Deferral) || !write.Element() && e.Kind == trace.Write && e.Overlaps(write) && e.Value.Appends()
		if lazy.Flag {
			fills = e.Kind == trace.Write && e.Sibling(write) && !e.Overlaps(write) && e.Type().Kind != flow.Bool && e.Verb != state.Add && !e.Value.IsZero()
		}
		if fills && (e.Loop == nil || !e.Loop.Waits && !e.Loop.Endless || e.Loop == write.Loop || !e.Async()) && t.Meet(e.Guard, lazy.Built) && t.Implies(e.Path, lazy.Built) && (!lazy.Flag && handedOut(lazy) || readOnHit(t, lazy, e)) {
			lazy.Fills = append(lazy.Fills, e)
		}
	}
	return lazy, len(lazy.Fills) > 0
}

// emptiness finds the test for an empty container that leads to a loop which adds to it.
func emptiness(t *trace.Trace, write *trace.Event) *trace.Event {
	if write.Loop == nil || !write.Element() && !write.Value.Appends() {
		return nil
	}
	for _, read := range t.Before(write) {
		if read.Kind == trace.Write {
			return nil
		}
		if !read.Element() && read.Loop != write.Loop && read.Missing != cond.False && t.Implies(write.Guard, read.Missing) && write.Loop.Call.Depth >= trace.Common(read, write).Depth {
			return read
		}
	}
	return nil
}

// Hit holds where a guard finds the value in place.
func (l LazyFill) Hit(t *trace.Trace, guard *trace.Event) cond.Cond {
	hit := t.And(guard.Guard, l.Built.Not())
	if guard.Missing != cond.False && !l.Flag {
		if guard == l.Publication {
			return t.And(hit, guard.Missing)
		}
		return t.And(hit, guard.Missing.Not())
	}
	return hit
}

// handedOut reports whether a caller who finds the value in place is given it, or something that it holds.
func handedOut(lazy LazyFill) bool {
	for _, guard := range lazy.Guards {
		for call := trace.Common(guard, lazy.Publication); call != nil; call = call.Parent {
			if slices.ContainsFunc(call.Result.Origins(), func(o trace.Origin) bool { return o.Event.Overlaps(guard) }) {
				return true
			}
		}
	}
	return false
}

// readOnHit reports whether a caller who finds the flag set goes on to read what fill writes.
func readOnHit(t *trace.Trace, lazy LazyFill, fill *trace.Event) bool {
	guard := lazy.Guards[len(lazy.Guards)-1]
	return slices.ContainsFunc(t.On(fill.Resource), func(e *trace.Event) bool {
		return e.Kind == trace.Read && e.Index > guard.Index && (!lazy.Flag || trace.Common(guard, e).Distance(fill) <= maxReach) && t.Meet(e.Guard, lazy.Hit(t, guard))
	})
}
