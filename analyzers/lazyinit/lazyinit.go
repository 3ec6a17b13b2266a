package lazyinit

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports lazily built values that others can see before they are complete.
var Analyzer = rule.New("lazyinit", doc, judge)

const buildFirst = "build it in a local and publish it last"

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		if t.Entry.Kind == trace.Startup {
			continue
		}
		for _, e := range t.Events {
			if f, ok := judgeEvent(p, t, e); ok && !p.Preempted(t, e) {
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func judgeEvent(p *engine.Program, t *trace.Trace, e *trace.Event) (finding.Finding, bool) {
	if e.Kind == trace.Lock && e.Once {
		return droppedError(t, e)
	}
	if e.Kind != trace.Write || e.Resource.Store != state.Memory || e.Deferral != nil && e.Deferral.Call == e.Call.Parent && !e.Locked() {
		return finding.Finding{}, false
	}
	if lazy, ok := memory.LazyFillOf(p, t, e); ok {
		if f, ok := seenEarly(p, t, lazy); ok {
			return f, true
		}
		if f, ok := failedFill(t, lazy); ok && (p.Contended(e) || p.Synchronized(e)) {
			return f, true
		}
	}
	return plainFastPath(p, t, e)
}

func start(lazy memory.LazyFill) finding.Finding {
	pub, last := lazy.Publication, lazy.Fills[len(lazy.Fills)-1]
	f := trace.Common(pub, last).Finding(pub, finding.HalfBuilt)
	if f.Cure = buildFirst; lazy.Flag {
		f.Cure = "set it last, or use sync.OnceValue"
	} else if call := trace.Common(pub, last); call == pub.Call && last.Actor == pub.Actor && !lazy.Gradual &&
		!slices.ContainsFunc(lazy.Guards, func(guard *trace.Event) bool { return !guard.Atomic && !guard.Locked() }) {
		f.Fix = &finding.Fix{Kind: finding.FixPublishLast, At: pub.Pos(), Other: call.PosOf(last)}
	}
	return f
}

// seenEarly finds a reader that can come between the publication and the last fill.
func seenEarly(p *engine.Program, t *trace.Trace, lazy memory.LazyFill) (finding.Finding, bool) {
	pub, last := lazy.Publication, lazy.Fills[len(lazy.Fills)-1]
	if !p.Contended(pub) || slices.ContainsFunc(last.Within, func(lock *trace.Event) bool {
		return lock.Inside(pub) && (pub.Holds(lock) || len(trace.Spanning(pub, lock)) > 0)
	}) {
		return finding.Finding{}, false // its own lock, held from before others can find it, makes them wait
	}
	if last.Actor != pub.Actor && !slices.ContainsFunc(t.On(last.Resource), func(e *trace.Event) bool { return e.Kind == trace.Read && e.Actor == pub.Actor }) {
		return finding.Finding{}, false // what the goroutine writes is handed over in some other way
	}
	locks := slices.DeleteFunc(trace.Spanning(pub, last), func(lock *trace.Event) bool { return lazy.Gradual && lock.Loop == pub.Loop })
	outside := func(reader *trace.Event) bool { return !slices.ContainsFunc(locks, reader.HoldsLike) }
	i := slices.IndexFunc(lazy.Guards, func(guard *trace.Event) bool {
		return outside(guard) && memory.Evident(t, guard) && !waits(t, lazy, guard, locks)
	})
	if i < 0 {
		return finding.Finding{}, false
	}
	f, reader := start(lazy), lazy.Guards[i]
	f.Story = fmt.Sprintf("%s is set before the fill at %s, so a second caller finds it in place (%s) and uses it incomplete", pub.Label, last.Place(), reader.Place())
	if lazy.Gradual {
		f.Story = fmt.Sprintf("%s is filled item by item while it counts as built once it is not empty (%s), so a second caller uses it incomplete", pub.Label, reader.Place())
	}
	f.Schedule = []finding.Step{pub.Step("A", "sets "+pub.Label), reader.Step("B", "finds it set, and uses it"), last.Step("A", "fills it")}
	return f, true
}

// waits reports whether a caller who finds the value in place waits for its builder.
func waits(t *trace.Trace, lazy memory.LazyFill, guard *trace.Event, builders []*trace.Event) bool {
	hit := lazy.Hit(t, guard)
	return hit == cond.False || slices.ContainsFunc(t.Following(guard), func(e *trace.Event) bool {
		blocks := e.Kind == trace.Wait || e.Kind == trace.Lock && slices.ContainsFunc(builders, func(lock *trace.Event) bool {
			return lock.Resource == e.Resource && t.Implies(t.Succeeding(hit), e.Path)
		})
		return blocks && t.Meet(e.Guard, hit)
	})
}

// failedFill finds an error return between the publication and the end of the fill that leaves the value in place.
func failedFill(t *trace.Trace, lazy memory.LazyFill) (finding.Finding, bool) {
	pub, last := lazy.Publication, lazy.Fills[len(lazy.Fills)-1]
	if pub.Fresh() || pub.Deferral != nil || !pub.Blank && !lazy.Flag && !lazy.Gradual {
		return finding.Finding{}, false
	}
	if guard := lazy.Guards[0]; guard != pub && !lazy.Flag && !t.Implies(pub.Guard, guard.Missing) {
		return finding.Finding{}, false // something else also starts it afresh
	}
	kept := lazy.Built
	for _, e := range t.Following(pub) {
		if e.Kind == trace.Write && (e.Overlaps(pub) && !e.Fills(pub) && !e.Value.Appends() || e.Sibling(pub) && e.Type().Failure || e.Fills(pub) && e.Type().Failure) {
			kept = t.And(kept, e.Guard.Not())
		}
	}
	call := trace.Common(pub, last)
	for _, exit := range call.Exits {
		failing := t.And(exit.Fails, kept)
		early := t.Meet(failing, last.Guard.Not()) || last.Repeated(call) || last.Many || last.Call != call
		if exit.Index > pub.Index && failing != cond.False && early && !t.Meet(exit.Fails, lazy.Hit(t, lazy.Guards[0])) {
			f, at := start(lazy), call.ExitPos(exit)
			f.Story = fmt.Sprintf("%s is set before a fill that can fail (line %d), so later callers find it in place (%s) and take it for complete", pub.Label, at.Line, lazy.Guards[0].Place())
			f.Schedule = []finding.Step{pub.Step("A", "sets "+pub.Label), {Actor: "A", Pos: at, Text: "fails, and leaves it set"}, lazy.Guards[0].Step("B", "finds it set, and uses it")}
			return f, true
		}
	}
	return finding.Finding{}, false
}

// plainFastPath finds double-checked locking whose first check is an unsynchronized read.
func plainFastPath(p *engine.Program, t *trace.Trace, write *trace.Event) (finding.Finding, bool) {
	if write.Atomic || write.Verb != state.Set || !write.Locked() || !p.Contended(write) {
		return finding.Finding{}, false
	}
	guards := memory.Guards(t, write)
	fast := slices.IndexFunc(guards, func(read *trace.Event) bool {
		return !read.Locked() && memory.Evident(t, read) && !t.Awaited(read) && trace.Common(read, write).Distance(write) <= 3
	})
	if fast < 0 || len(trace.Spanning(guards[0], write)) == 0 && !write.InOnce() || write.Type().Failure {
		return finding.Finding{}, false
	}
	read := guards[fast]
	f := trace.Common(read, write).Finding(read, finding.HalfBuilt)
	f.Story = fmt.Sprintf("%s is read here without the lock under which it is set (%s), so a second caller can see it set before it sees what it stands for", write.Label, write.Place())
	f.Cure = "use sync.OnceValue, or an atomic for the fast path"
	f.Schedule = []finding.Step{write.Step("A", "sets "+write.Label+" under the lock"), read.Step("B", "sees it set without the lock, but not A's other writes")}
	return f, true
}
