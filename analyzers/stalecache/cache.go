package stalecache

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// cache is a field that is computed from others on first use. Fields are spelled as paths from the receiver.
type cache struct {
	path   string
	getter string
	store  *trace.Event
	// guard is the read that says whether it is there.
	guard *trace.Event
	// dirty says that the guard is true while it is not there.
	dirty  bool
	inputs []string
	// resets lists the fields of which any change invalidates it: itself, and all that its guard reads.
	resets []string
	// sites holds the places at which it, and its flag, are built.
	sites []*trace.Event
	// loads holds the writes that the getter makes on its way, to other tables that it fills on a miss.
	loads []*flow.Instr
}

func (c *cache) builds(e *trace.Event) bool {
	return slices.ContainsFunc(c.sites, func(site *trace.Event) bool {
		return site.Pos() == e.Pos() && e.Call.Func == site.Call.Func
	})
}

// isLoad reports whether a write is one that the getter makes too, after a look-up in the same function.
// It adds an entry that was there in all but fact.
func (c *cache) isLoad(t *trace.Trace, write *trace.Event) bool {
	return slices.Contains(c.loads, write.Instr) && slices.ContainsFunc(t.Before(write), func(read *trace.Event) bool {
		return read.Call == write.Call && read.Tested()
	})
}

// resetBy reports whether one write invalidates the cache for another, of an input. In a type that
// goroutines share, a reset that comes first and apart lets a reader fill the cache again from the old input.
func (c *cache) resetBy(reset, change *trace.Event) bool {
	shared := change.Locked() || c.guard.Atomic
	return overlapsAny(reset.ReceiverPath(), c.resets) && (!shared || reset.Index >= change.Index || len(trace.Spanning(reset, change)) > 0)
}

// tendedBy reports whether a method builds the cache itself, or hands it to other code after a change, which may
// update it in place. [tended] [rebuilds]
func (c *cache) tendedBy(t *trace.Trace, change *trace.Event) bool {
	return slices.ContainsFunc(t.Events, func(e *trace.Event) bool {
		return c.builds(e) || e.Kind == trace.Read && e.ReceiverPath() == c.path && e.Index > change.Index
	})
}

func findCaches(p *engine.Program, methods []*trace.Trace) []*cache {
	var caches []*cache
	for _, t := range methods {
		if !onlyGets(t) {
			continue
		}
		for store := range t.Each(trace.Write) {
			c := cacheAt(p, t, store)
			if c == nil {
				continue
			}
			if i := slices.IndexFunc(caches, func(known *cache) bool { return known.path == c.path }); i >= 0 {
				caches[i].inputs = append(caches[i].inputs, c.inputs...)
			} else {
				caches = append(caches, c)
			}
		}
	}
	for range caches { // a cache made from another has its inputs too
		for _, c := range caches {
			for _, other := range caches {
				if other != c && overlapsAny(other.path, c.inputs) {
					c.inputs = slices.Compact(slices.Sorted(slices.Values(append(c.inputs, other.inputs...))))
				}
			}
		}
	}
	for _, c := range caches {
		c.inputs = slices.DeleteFunc(c.inputs, func(input string) bool {
			return slices.ContainsFunc(caches, func(other *cache) bool { return overlapsAny(input, other.resets[:1]) })
		})
	}
	return caches
}

// onlyGets reports whether a method changes nothing but on a miss, statistics aside, and registers nothing. [stepper] [registers]
func onlyGets(t *trace.Trace) bool {
	if t.Root().Result == nil {
		return false
	}
	for e := range t.Each(trace.Write) {
		if e.ReceiverPath() != "" && e.Verb != state.Add && len(emptyGuards(t, e)) == 0 {
			return false
		}
		if e.Value.Appends() && !isReturned(t, e) {
			return false
		}
	}
	return true
}

// isReturned reports whether a method returns what it writes, or a pointer to the part of its receiver that holds that.
func isReturned(t *trace.Trace, write *trace.Event) bool {
	result := t.Root().Result
	if result.Op == trace.OpAddr && result.Place.Parent != nil && write.Target.Inside(result.Place) {
		return true
	}
	return slices.ContainsFunc(result.Origins(), func(o trace.Origin) bool { return o.Event.ReceiverPath() == write.ReceiverPath() })
}

// emptyGuards lists the reads of the receiver's fields whose being empty leads to a write.
func emptyGuards(t *trace.Trace, write *trace.Event) []*trace.Event {
	return slices.DeleteFunc(slices.Clone(t.Events[:write.Index]), func(read *trace.Event) bool {
		return read.Kind != trace.Read || read.ReceiverPath() == "" || !slices.ContainsFunc(t.Tests(read, write), func(test trace.Test) bool {
			return test.Relation == trace.Absent && test.IfTrue != test.IfFalse && (test.IfTrue || isDirtyFlag(t, read))
		})
	})
}

// isDirtyFlag reports whether a bool is cleared by the very branch that it leads to.
func isDirtyFlag(t *trace.Trace, read *trace.Event) bool {
	return read.Type().Kind == flow.Bool && slices.ContainsFunc(t.After(read), func(e *trace.Event) bool {
		return e.Kind == trace.Write && e.Value.IsZero() && !t.Meet(e.Guard, read.Missing)
	})
}

// cacheAt reports the cache that a write stores, if the method returns it. [notreturned]
func cacheAt(p *engine.Program, t *trace.Trace, store *trace.Event) *cache {
	c := &cache{path: store.ReceiverPath(), getter: t.Root().Func.Decl, store: store, sites: []*trace.Event{store}}
	if c.path == "" || !canHoldCache(p, store) {
		return nil
	}
	for _, origin := range store.Value.Origins() {
		if input := origin.Event.ReceiverPath(); origin.Event.Kind == trace.Read && input != "" && input != c.path && isNear(t, origin.Event) {
			c.inputs = append(c.inputs, input)
		}
	}
	if len(c.inputs) == 0 || !isReturned(t, store) {
		return nil
	}
	if c.findGuard(t); c.guard == nil || c.guard.Type().Failure {
		return nil
	}
	c.resets, c.dirty = []string{c.path, c.guard.ReceiverPath()}, isDirtyFlag(t, c.guard)
	c.readGetter(t)
	for _, origin := range store.Key.Origins() { // once a part of the key has changed, the old entry is not looked up [inkey]
		c.inputs = slices.DeleteFunc(c.inputs, func(input string) bool { return input == origin.Event.ReceiverPath() && !origin.Event.Element() })
	}
	return c
}

// maxInputDepth is how many calls beneath a getter an input may be read. A whole parser reads much that its result does not hang on.
const maxInputDepth = 2

func isNear(t *trace.Trace, read *trace.Event) bool { return t.Root().Distance(read) <= maxInputDepth }

// canHoldCache reports whether a write stores plain data in a private field. An exported field
// is a default, and a connection or a mutex is a resource that was made from the settings of its day. [resource]
func canHoldCache(p *engine.Program, store *trace.Event) bool {
	sums := store.Verb == state.Add && store.Loop != nil
	if store.Verb != state.Set && store.Verb != state.Claim && !sums {
		return false
	}
	return !token.IsExported(store.Field()) && !p.HasIdentity(store.Value) && !store.Type().Failure
}

// findGuard picks the innermost test that leads to the store, and that the same miss then satisfies, or a Once.
func (c *cache) findGuard(t *trace.Trace) {
	store := c.store
	for _, guard := range emptyGuards(t, store) {
		set := slices.IndexFunc(t.After(guard), func(e *trace.Event) bool {
			return e.Kind == trace.Write && e.Value.IsZero() == isDirtyFlag(t, guard) && t.Together(e, store)
		})
		once := slices.ContainsFunc(store.Within, func(lock *trace.Event) bool { return lock.Once && lock.Overlaps(guard) })
		if set < 0 && !once {
			continue
		}
		if c.guard != nil {
			isInner := trace.Common(guard, store).Depth > trace.Common(c.guard, store).Depth
			if !isInner || guard.ReceiverPath() == c.guard.ReceiverPath() || !t.Implies(store.Guard, guard.Missing) {
				continue
			}
		}
		if c.guard = guard; set >= 0 {
			c.sites = append(c.sites, t.After(guard)[set])
		}
	}
}

// readGetter completes the inputs and the resets from what the getter does before it stores.
func (c *cache) readGetter(t *trace.Trace) {
	miss := c.guard.Missing
	if c.dirty {
		miss = miss.Not()
	}
	call := trace.Common(c.guard, c.store)
	for _, e := range t.Events[call.First:call.End] {
		path := e.ReceiverPath()
		if e.Kind == trace.Write && e.Element() && e.Call != call {
			c.loads = append(c.loads, e.Instr)
		}
		if e.Kind == trace.Write && (e.Blank || e.Verb == state.Add || !isLazy(t, e)) { // what the miss itself changes is no input [owncounter]
			c.inputs = slices.DeleteFunc(c.inputs, func(input string) bool { return input == path })
		}
		if e.Kind != trace.Read || path == "" || e.Index > c.store.Index || !isNear(t, e) {
			continue
		}
		onMiss, isContainer := t.Implies(e.Guard, miss), e.Type().Kind == flow.Map || e.Type().Kind == flow.Slice
		switch {
		case !onMiss && !slices.Contains(c.inputs, path) && t.Decides(e, c.store): // such as a revision number
			c.resets = append(c.resets, path)
		case onMiss && isContainer && !e.Logged && !overlapsAny(path, c.resets[:2]): // it is walked, even if none of it is copied
			c.inputs = append(c.inputs, path)
		}
	}
}
