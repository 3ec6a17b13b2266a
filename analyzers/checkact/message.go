package checkact

import (
	"fmt"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// wording tells one shape of candidate. story takes the subject and the place of the check.
type wording struct{ story, check, same, harm string }

var wordings = map[candidate.Shape]wording{
	candidate.Absence:  {"two callers can both find nothing in %s (%s) and both create it", "finds nothing in", "finds nothing either", "a second time"},
	candidate.Bound:    {"two callers can both pass the test of %s (%s) and both write", "tests", "gets the same answer", "past the limit"},
	candidate.Claim:    {"two callers can both pass the test of %s (%s) before either changes it, and both go on", "tests", "gets the same answer", "and goes on too"},
	candidate.Revision: {"two callers can both read %s (%s), and the second to write erases the first one's change", "reads", "reads the same value", "over A's change"},
	candidate.Sequence: {"two callers can both read the highest %s (%s) and both store the next", "reads", "reads the same number", "with the same number"},
}

var acts = map[state.Verb]string{
	state.Set: "writes", state.Insert: "inserts", state.Add: "adjusts it", state.Delete: "deletes", state.Remove: "removes it",
}

func describe(writes tableWrites, w *confirm.Race) finding.Finding {
	words, subject := wordings[w.Shape], w.Act.Label
	if w.Column != "" {
		subject += "." + w.Column
	} else if len(w.Key) > 0 {
		subject += " by " + strings.Join(w.Key, " and ")
	}
	call := trace.Common(w.Check, w.Act).Client(w.Act)
	f := call.Finding(w.Act, w.Shape.Damage())
	f.Story, f.Cure = fmt.Sprintf(words.story, subject, w.Check.Place()), cure(writes, w)
	if w.Shape == candidate.Absence && w.Act.Resource.Store == state.Table && w.Act.Verb == state.Set {
		f.Story = strings.TrimSuffix(f.Story, "create it") + "take that value"
	}
	switch {
	case w.Vain == nil:
	case w.Rival != w.Act:
		f.Story += fmt.Sprintf("; the write at %s is not under %s", w.Rival.Place(), w.Vain.Label)
	case w.Vain.Distributed || w.Vain.Key != nil:
		f.Story += fmt.Sprintf("; they can hold %s (%s) at once", w.Vain.Label, w.Vain.Place())
	default:
		f.Story += fmt.Sprintf("; %s keeps out only this process, and the program has replicas", w.Vain.Label)
	}
	if w.Only != 0 {
		f.Story = "on " + w.Only.Title() + ", " + f.Story
	}
	f.Schedule = []finding.Step{
		w.Check.Step("A", words.check+" "+subject), w.Check.Step("B", words.same),
		w.Act.Step("A", acts[w.Act.Verb]), w.Act.Step("B", acts[w.Act.Verb]+", "+words.harm),
	}
	return f
}
