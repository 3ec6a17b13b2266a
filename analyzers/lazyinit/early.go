package lazyinit

import (
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/trace"
)

// seenEarly finds a reader that can come between the publication and the last fill.
func seenEarly(p *engine.Program, t *trace.Trace, lazy memory.LazyFill) (finding.Finding, bool) {
	pub, last := lazy.Publication, lazy.LastFill()
	// It takes a second goroutine. [oneuse]
	if !p.Contended(pub) || locksItself(t, lazy) || isHandedOver(t, lazy) || marksItself(t, lazy) {
		return finding.Finding{}, false
	}
	// A lock that is taken for each item does not span a loop.
	locks := slices.DeleteFunc(memory.Spanning(t, pub, completion(t, lazy)), func(lock *trace.Event) bool { return lazy.Gradual && lock.Loop == pub.Loop })
	i := slices.IndexFunc(lazy.Guards, func(guard *trace.Event) bool {
		return !slices.ContainsFunc(locks, guard.HoldsLike) && memory.Evident(t, guard) && !waits(t, lazy, guard, locks)
	})
	if i < 0 {
		return finding.Finding{}, false
	}
	f, reader := start(lazy), lazy.Guards[i]
	f.Story = fmt.Sprintf("%s is set before the fill at %s, so a second caller finds it in place (%s) and uses it incomplete",
		pub.Label, last.Place(), reader.Place())
	if lazy.Gradual {
		f.Story = fmt.Sprintf("%s is filled item by item while it counts as built once it is not empty (%s), %s",
			pub.Label, reader.Place(), "so a second caller uses it incomplete")
	}
	f.Schedule = []finding.Step{pub.Step("A", "sets "+pub.Label), reader.Step("B", "finds it set, and uses it"), last.Step("A", "fills it")}
	return f, true
}

// completion is the last fill or, if a goroutine makes that, the builder's wait for it. [joined]
func completion(t *trace.Trace, lazy memory.LazyFill) *trace.Event {
	builder, last := lazy.Publication.Actor, lazy.LastFill()
	if last.Actor != builder {
		later := t.Following(last)
		if i := slices.IndexFunc(later, func(e *trace.Event) bool { return e.Kind == trace.Wait && e.Actor == builder }); i >= 0 {
			return later[i]
		}
	}
	return last
}

// marksItself reports whether the fill ends by setting a state within the value, which those who find the value test. [ownmark]
func marksItself(t *trace.Trace, lazy memory.LazyFill) bool {
	mark, hit := lazy.LastFill(), lazy.Hit(t, lazy.Guards[0])
	isState := !lazy.Flag && mark.Value.IsConstant() && !mark.Element() && (mark.Atomic || mark.Locked())
	return isState && slices.ContainsFunc(t.On(mark.Resource), func(read *trace.Event) bool {
		return read.Kind == trace.Read && read.Tested() && t.Meet(read.Guard, hit)
	})
}

// locksItself reports whether the value is filled under a lock of its own, held from before others can find it. [ownlock]
func locksItself(t *trace.Trace, lazy memory.LazyFill) bool {
	pub := lazy.Publication
	return slices.ContainsFunc(lazy.LastFill().Within, func(lock *trace.Event) bool {
		return lock.Inside(pub) && (pub.Holds(lock) || len(memory.Spanning(t, pub, lock)) > 0)
	})
}

// isHandedOver reports whether a goroutine makes the fill, and its starter never reads that, so that it gets to
// callers in some other way. [handedover]
func isHandedOver(t *trace.Trace, lazy memory.LazyFill) bool {
	starter, fill := lazy.Publication.Actor, lazy.LastFill()
	isStartersRead := func(e *trace.Event) bool { return e.Kind == trace.Read && e.Actor == starter }
	return fill.Actor != starter && !slices.ContainsFunc(t.On(fill.Resource), isStartersRead)
}

// waits reports whether a caller who finds the value in place waits for its builder: on a channel, or for the builder's lock.
func waits(t *trace.Trace, lazy memory.LazyFill, guard *trace.Event, builders []*trace.Event) bool {
	hit := lazy.Hit(t, guard)
	return hit == cond.False || slices.ContainsFunc(t.Following(guard), func(e *trace.Event) bool {
		isBuilders := e.Kind == trace.Lock && slices.ContainsFunc(builders, func(lock *trace.Event) bool { return lock.Resource == e.Resource })
		blocks := (e.Kind == trace.Wait && !endsEarly(t, lazy, e)) || (isBuilders && t.Implies(t.Succeeding(hit), e.Path))
		return blocks && t.Meet(e.Guard, hit)
	})
}

// endsEarly reports whether the builder closes the channel of a wait, and goes on filling. [closedearly]
func endsEarly(t *trace.Trace, lazy memory.LazyFill, wait *trace.Event) bool {
	last := lazy.LastFill()
	return wait.Resource.Name != "" && slices.ContainsFunc(t.Events[lazy.Publication.Index:last.Index], func(e *trace.Event) bool {
		how, _ := e.Part.Constant()
		closes := e.Kind == trace.Outside && e.Resource == wait.Resource && how == "close" && e.Actor == last.Actor
		return closes && t.Implies(last.Guard, e.Guard)
	})
}
