package checkact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/effects"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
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

var acts = map[catalog.Verb]string{
	catalog.Set: "writes", catalog.Insert: "inserts", catalog.Add: "adjusts it", catalog.Delete: "deletes", catalog.Remove: "removes it",
}

func describe(w window.Window) finding.Finding {
	words, subject := wordings[w.Shape], w.Act.Label
	if w.Column != "" {
		subject += "." + w.Column
	} else if len(w.Key) > 0 {
		subject += " by " + strings.Join(w.Key, " and ")
	}
	call := effects.Common(w.Check, w.Act)
	f := call.Finding(w.Act, w.Shape.Damage())
	f.Story, f.Cure = fmt.Sprintf(words.story, subject, w.Check.Place()), cure(w)
	if w.Shape == window.Absence && w.Act.Resource.Store == catalog.Table && w.Act.Verb == catalog.Set {
		f.Story = strings.TrimSuffix(f.Story, "create it") + "take that value"
	}
	if w.Only != "" {
		f.Story = "on " + w.Only + ", " + f.Story
	}
	f.Schedule = []finding.Step{
		w.Check.Step("A", words.check+" "+subject), w.Check.Step("B", words.same),
		w.Act.Step("A", acts[w.Act.Verb]), w.Act.Step("B", acts[w.Act.Verb]+", "+words.harm),
	}
	if w.Shape == window.Absence && w.Act.Atomic && w.Act.Element() && w.Act.Call == w.Check.Call {
		f.Fix = &finding.Fix{Kind: finding.FixLoadOrStore, At: w.Act.Pos(), Other: w.Check.Pos()}
	}
	return f
}

func cure(w window.Window) string {
	switch w.Act.Resource.Store {
	case catalog.Table:
		return tableCure(w)
	case catalog.Keys:
		return keyCure(w)
	}
	switch {
	case !w.Act.Atomic:
		return "hold one lock around both, and make the test inside it"
	case w.Act.Verb == catalog.Delete:
		return "use LoadAndDelete, and act on its result"
	case w.Act.Element() && w.Shape != window.Revision && w.Shape != window.Bound:
		return "use LoadOrStore, and act on its result"
	case w.Act.Verb == catalog.Add:
		return "test the result of Add, and undo it on refusal"
	}
	return "use CompareAndSwap, or hold one lock around both"
}

func tableCure(w window.Window) string {
	const parent = "first lock a parent row with FOR UPDATE in the same transaction, or hold one lock around both"
	var note string
	if w.Check.RowLock == sqltext.ForUpdate && w.Check.Tx == nil {
		note = "FOR UPDATE outside a transaction ends with its statement, so "
	} else if w.Check.RowLock == sqltext.ForUpdate && w.Act.Verb == catalog.Insert {
		note = "FOR UPDATE does not lock rows that are not there yet, so "
	} else if w.Only == "MySQL" {
		return "take the row lock before any other read of the transaction, which fixes its snapshot"
	}
	key := slices.Concat(w.Key, w.Fixed)
	switch {
	case w.Act.IsDocument() && len(w.Key) > 0:
		return "add a unique index on " + strings.Join(key, ", ")
	case w.Act.IsDocument():
		return "put the test in the update's filter, and check how many documents matched"
	case len(w.Key) > 0:
		return note + uniqueKeyCure(w, key)
	case w.Act.Verb == catalog.Delete && w.Shape == window.Claim:
		return note + "go on only if the DELETE removed a row"
	case w.Act.Verb != catalog.Set || w.Column == "" || w.Shape == window.Sequence:
		return note + parent
	case w.Shape == window.Revision:
		return note + "compute the value in the UPDATE, or read the row FOR UPDATE in the same transaction"
	}
	return note + "repeat the test in the UPDATE's WHERE and check its row count, or read the row FOR UPDATE in the same transaction"
}

func uniqueKeyCure(w window.Window, key []string) string {
	cure := "add a unique key"
	if len(w.Fixed) > 0 {
		cure += " (limited to the tested " + strings.Join(w.Fixed, " and ") + " if other rows may repeat)"
	}
	if !w.Act.Migrated {
		cure += ", as none is in sight"
	}
	return cure + ": " + schema.UniqueDDL(w.Act.Label, key)
}

func keyCure(w window.Window) string {
	switch {
	case w.Act.Verb == catalog.Delete || w.Act.Verb == catalog.Remove:
		return "use GETDEL, or go on only if the delete's count is 1"
	case w.Shape == window.Claim && w.Act.Verb == catalog.Insert:
		return "go on only if the add's count is 1"
	case w.Shape == window.Claim:
		return "use SET NX, and act on its result"
	}
	return "do both in one script or under WATCH with MULTI, or test the result of INCR"
}
