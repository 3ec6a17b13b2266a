package checkact

import (
	"fmt"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// race is a race on a table or a key, with what it takes to word it.
type race struct {
	*confirm.Race
	t      *trace.Trace
	tables tables
}

// stories tells each shape. Each takes the subject and the place of the check.
var stories = map[candidate.Shape]string{
	candidate.Absence:  "two callers can both find nothing in %s (%s) and both create it",
	candidate.Bound:    "two callers can both pass the test of %s (%s) and both write",
	candidate.Claim:    "two callers can both pass the test of %s (%s) before either changes it, and both go on",
	candidate.Revision: "two callers can both read %s (%s), and the second to write erases the first one's change",
	candidate.Sequence: "two callers can both read the highest %s (%s) and both store the next",
}

func story(pair candidate.Pair) string {
	subject := narrate.Subject(pair)
	if pair.Column == "" && len(pair.Key) > 0 {
		subject += " by " + narrate.List(pair.Key)
	}
	text := fmt.Sprintf(stories[pair.Shape], subject, pair.Check.Place())
	if pair.Shape == candidate.Claim && pair.Blind {
		return fmt.Sprintf("two callers can both read %s (%s) before either lowers it, and both take that amount", subject, pair.Check.Place())
	}
	if pair.Shape == candidate.Absence && pair.Act.Resource.Store == state.Table && pair.Act.Verb == state.Set {
		return strings.TrimSuffix(text, "create it") + "take that value"
	}
	return text
}

func (r race) describe() finding.Finding {
	f := r.author().Finding(r.Act, r.Shape.Damage())
	f.Level, f.Schedule, f.Paths = harm.OfRace(r.t, r.Race), narrate.Schedule(r.Race), narrate.Titles(r.Entries)
	f.Story, f.Cure = story(r.Pair), r.cure()
	if r.RivalOnlyWrites() {
		const erases = "a change of %s (%s) can come between the read (%s) and this write, which erases it"
		f.Story = fmt.Sprintf(erases, narrate.Subject(r.Pair), r.Rival.Place(), r.Check.Place())
	}
	if why := r.whyUnprotected(); why != "" {
		f.Story += "; " + why
	}
	if r.Only != 0 {
		f.Story = "on " + r.Only.Title() + ", " + f.Story
	}
	return f
}

// author is the call in which the race is reported. A handler answers for what it does with a record that middleware has only loaded.
func (r race) author() *trace.Call {
	common := trace.Common(r.Check, r.Act)
	isGate := r.Test != nil && r.t.Atoms[r.Test.Variable].Gates
	if common.Middleware && !r.Act.Call.Middleware && !isGate {
		return r.Act.Handler()
	}
	return common.Client(r.Act)
}
