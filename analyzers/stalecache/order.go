package stalecache

import (
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// goesStale reports whether a cache can be filled, then left standing by a setter, then read. Any of these shows it:
//
//  1. The setter is part of a library's API, whose users call in any order, and no server in sight uses it.
//  2. One trace makes the three calls on one object.
//  3. The program calls the setter while it serves, on an object that lasts, and reads the cache of such an object. [twoobjects] [unread]
//  4. Another setter resets the cache, so its author expects that order, and this one is not just for wiring.
//
// A builder that is set up and run once is none of them, and nor is a setter that only start-up calls.
func goesStale(p *engine.Program, methods []*trace.Trace, setter *trace.Trace, c *cache) bool {
	r := rolesOf(methods, setter, c)
	isOffered := setter.Entry.Callers == trace.Importers
	var setsLasting, readsLasting, wires, serves bool
	for t := range p.Traces() {
		for i, use := range t.Uses {
			lasting := p.Lasts(use.Receiver.Object)
			readsLasting = readsLasting || (lasting && r.getters[use.Method])
			if use.Method != r.setter || (use.Method == t.Entry.Func && t.Entry.Kind == trace.Exported) {
				continue
			}
			isOffered = isOffered && t.Entry.Kind != trace.Request && t.Entry.Kind != trace.Startup
			later := usesOf(t.Uses[i+1:], use.Receiver)
			if slices.ContainsFunc(later, func(next trace.Use) bool { return r.resetters[next.Method] }) {
				wires = true // the caller sees to the reset [callerresets]
				continue
			}
			if !lasting && r.inOrder(t, usesOf(t.Uses[:i], use.Receiver), use, later) {
				return true
			}
			atStartup := t.Entry.OneOff || (t.Entry.RunsOnce() && !use.Loop.Serves())
			wires, serves = wires || atStartup, serves || !atStartup
			setsLasting = setsLasting || (lasting && !atStartup)
		}
	}
	isOnlyWiring := wires && !serves // [onlywiring]
	return isOffered || (setsLasting && readsLasting) || (r.hasSibling && !isOnlyWiring)
}

// roles says what a type's methods do to one cache.
type roles struct {
	setter *flow.Func
	// getters fill it or read it, and resetters reset it.
	getters, resetters map[*flow.Func]bool
	// hasSibling says that some resetter changes an input too.
	hasSibling bool
}

func rolesOf(methods []*trace.Trace, setter *trace.Trace, c *cache) roles {
	r := roles{setter: setter.Entry.Func, getters: map[*flow.Func]bool{}, resetters: map[*flow.Func]bool{}}
	for _, t := range methods {
		writes := func(paths []string) bool {
			return slices.ContainsFunc(t.Events, func(e *trace.Event) bool { return e.Kind == trace.Write && overlapsAny(e.ReceiverPath(), paths) })
		}
		switch {
		case slices.ContainsFunc(t.Events, c.builds):
			r.getters[t.Entry.Func] = true
		case writes(c.resets):
			r.resetters[t.Entry.Func] = t != setter
			r.hasSibling = r.hasSibling || writes(c.inputs)
		}
	}
	return r
}

func usesOf(uses []trace.Use, receiver *trace.Location) []trace.Use {
	return slices.DeleteFunc(slices.Clone(uses), func(use trace.Use) bool { return use.Receiver != receiver })
}

// inOrder reports whether one path has a getter both before and after a call of the setter.
// In a loop over one object, the next round's call comes after. [neverreadagain] [eachround]
func (r roles) inOrder(t *trace.Trace, earlier []trace.Use, set trace.Use, later []trace.Use) bool {
	gets := func(use trace.Use) bool { return r.getters[use.Method] && t.Meet(use.Guard, set.Guard) }
	repeats := func(use trace.Use) bool {
		loop := set.Loop
		return r.getters[use.Method] && loop != nil && !loop.Unrolled && use.Loop.Within(loop) && !set.Receiver.Loop.Within(loop)
	}
	isBetween := slices.ContainsFunc(earlier, gets) && slices.ContainsFunc(later, gets)
	return isBetween || slices.ContainsFunc(slices.Concat(earlier, later), repeats)
}
