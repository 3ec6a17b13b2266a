package checkact

import (
	"fmt"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// inMemory reports the windows on variables. One check is one finding, whatever number of writes it admits.
func inMemory(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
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
				f = describeInMemory(w)
				first[check] = f
			}
			f.Paths = []string{t.Entry.Name}
			findings = append(findings, f)
		}
	}
	return findings
}

// shapes gives the shape on a table that each window in memory is told like.
var shapes = map[memory.Shape]candidate.Shape{
	memory.Absence: candidate.Absence, memory.Bound: candidate.Bound, memory.Claim: candidate.Claim, memory.Revision: candidate.Revision,
}

var memoryActs = map[state.Verb]string{state.Set: "writes", state.Add: "adjusts it", state.Delete: "deletes"}

func describeInMemory(w memory.Window) finding.Finding {
	words, subject, act := wordings[shapes[w.Shape]], w.Act.Label, memoryActs[w.Act.Verb]
	f := trace.Common(w.Check, w.Act).Finding(w.Act, shapes[w.Shape].Damage())
	f.Story, f.Cure = fmt.Sprintf(words.story, subject, w.Check.Place()), memoryCure(w)
	f.Schedule = []finding.Step{
		w.Check.Step("A", words.check+" "+subject), w.Check.Step("B", words.same),
		w.Act.Step("A", act), w.Act.Step("B", act+", "+words.harm),
	}
	if w.Shape == memory.Absence && w.Act.Atomic && w.Act.Element() && w.Act.Call == w.Check.Call {
		f.Fix = &finding.Fix{Kind: finding.FixLoadOrStore, At: w.Act.Pos(), Other: w.Check.Pos()}
	}
	return f
}

func memoryCure(w memory.Window) string {
	switch {
	case !w.Act.Atomic:
		return "hold one lock around both, and make the test inside it"
	case w.Act.Verb == state.Delete:
		return "use LoadAndDelete, and act on its result"
	case w.Act.Element() && w.Shape != memory.Revision && w.Shape != memory.Bound:
		return "use LoadOrStore, and act on its result"
	case w.Act.Verb == state.Add:
		return "test the result of Add, and undo it on refusal"
	}
	return "use CompareAndSwap, or hold one lock around both"
}
