package checkact

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// inMemory reports the windows on variables. One check is one finding, whatever number of writes it admits.
func inMemory(p *engine.Program) []finding.Finding {
	var causes narrate.Causes[cause]
	first := map[finding.Pos]finding.Finding{}
	for t := range p.Traces() {
		if !t.Entry.Concurrent() {
			continue
		}
		blamed := map[*trace.Event]bool{}
		for act := range t.Each(trace.Write) {
			w, ok := memory.WindowBefore(p, t, act)
			if !ok || blamed[w.Check] || p.Preempted(t, act) {
				continue
			}
			blamed[w.Check] = true
			check := trace.Common(w.Check, act).PosOf(w.Check)
			f, known := first[check]
			if !known {
				f = describeInMemory(t, w)
				first[check] = f
			}
			f.Paths = []string{t.Entry.Title()}
			causes.Add(causeOf(t, pairOf(t, w)), f)
		}
	}
	return causes.Findings()
}

func pairOf(t *trace.Trace, w memory.Window) candidate.Pair {
	pair := candidate.Pair{Check: w.Check, Act: w.Act, Shape: w.Shape}
	if tests := t.Tests(w.Check, w.Act); len(tests) == 1 && tests[0].IfTrue != tests[0].IfFalse {
		pair.Test = &tests[0]
	}
	return pair
}

func describeInMemory(t *trace.Trace, w memory.Window) finding.Finding {
	pair := pairOf(t, w)
	f := trace.Common(w.Check, w.Act).Finding(w.Act, pair.Shape.Damage())
	f.Level, f.Story, f.Schedule, f.Cure = harm.OfWindow(t, pair), story(pair), narrate.Unguarded(pair), memoryCure(w)
	if lock := lockOf(w.Check); lock != nil && !w.Act.Holds(lock) {
		f.Story += "; " + lock.Label + " is released in between"
	}
	if w.Shape == candidate.Absence && w.Act.Atomic && w.Act.Element() && w.Act.Call == w.Check.Call {
		f.Fix = &finding.Fix{Kind: finding.FixLoadOrStore, At: w.Act.Pos(), Other: w.Check.Pos()}
	}
	return f
}

// lockOf is the innermost lock with a name that is held at e, or nil.
func lockOf(e *trace.Event) *trace.Event {
	for _, span := range slices.Backward(e.Within) {
		if span.Kind == trace.Lock && !span.Private && !span.Assumed && span.Label != "" {
			return span
		}
	}
	return nil
}

func memoryCure(w memory.Window) string {
	switch lock := cmp.Or(lockOf(w.Act), lockOf(w.Check)); {
	case !w.Act.Atomic && lock != nil && lock.Shared:
		return "hold " + lock.Label + " for writing, from the read to the write"
	case !w.Act.Atomic && lock != nil && lock.Key == nil:
		return "hold " + lock.Label + " from the read to the write, or read again under it"
	case !w.Act.Atomic:
		return "hold one lock around both, and make the test inside it"
	case w.Act.Verb == state.Delete:
		return "use LoadAndDelete, and act on its result"
	case w.Act.Element() && w.Shape != candidate.Revision && w.Shape != candidate.Bound:
		return "use LoadOrStore, and act on its result"
	case w.Act.Verb == state.Add:
		return "test the result of Add, and undo it on refusal"
	}
	return "use CompareAndSwap, or hold one lock around both"
}
