package checkact

import (
	"fmt"
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
	"github.com/racevet/racevet/internal/window"
)

// wording tells one shape of window. story takes the subject and the place of the check.
type wording struct{ story, check, same, harm string }

var wordings = map[window.Shape]wording{
	window.Absence:  {"two callers can both find nothing in %s (%s) and both create it", "finds nothing in", "finds nothing either", "a second time"},
	window.Bound:    {"two callers can both pass the test of %s (%s) and both write", "tests", "gets the same answer", "past the limit"},
	window.Claim:    {"two callers can both pass the test of %s (%s) before either changes it, and both go on", "tests", "gets the same answer", "and goes on too"},
	window.Revision: {"two callers can both read %s (%s), and the second to write erases the first one's change", "reads", "reads the same value", "over A's change"},
	window.Sequence: {"two callers can both read the highest %s (%s) and both store the next", "reads", "reads the same number", "with the same number"},
}

var acts = map[state.Verb]string{
	state.Set: "writes", state.Insert: "inserts", state.Add: "adjusts it", state.Delete: "deletes", state.Remove: "removes it",
}

func describe(writes tableWrites, w window.Window) finding.Finding {
	words, subject := wordings[w.Shape], w.Act.Label
	if w.Column != "" {
		subject += "." + w.Column
	} else if len(w.Key) > 0 {
		subject += " by " + strings.Join(w.Key, " and ")
	}
	call := trace.Common(w.Check, w.Act)
	f := call.Finding(w.Act, w.Shape.Damage())
	f.Story, f.Cure = fmt.Sprintf(words.story, subject, w.Check.Place()), cure(writes, w)
	if w.Shape == window.Absence && w.Act.Resource.Store == state.Table && w.Act.Verb == state.Set {
		f.Story = strings.TrimSuffix(f.Story, "create it") + "take that value"
	}
	if w.Only != "" {
		f.Story = "on " + w.Only + ", " + f.Story
	}
	f.Schedule = []finding.Step{
		w.Check.Step("A", words.check+" "+subject), w.Check.Step("B", words.same),
		w.Act.Step("A", acts[w.Act.Verb]), w.Act.Step("B", acts[w.Act.Verb]+", "+words.harm),
	}
	return f
}
