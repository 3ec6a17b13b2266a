package clearrebuild

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports caches that readers can find empty while they are rebuilt.
var Analyzer = rule.New("clearrebuild", doc, judge)

var cures = map[state.Store]string{
	state.Memory: "build it aside and swap it in with one assignment, or hold the readers' lock throughout",
	state.Keys:   "do both in one MULTI, or fill another key and RENAME it",
	state.Table:  "do both in one transaction",
}

func judge(p *engine.Program) []finding.Finding {
	var causes narrate.Causes[cause]
	subjects := map[finding.Pos]string{}
	for _, g := range slices.Concat(inMemory(p), inStores(p)) {
		if trace.InThirdParty(g.emptying, g.refill) {
			continue
		}
		// One call may empty many things, and the first speaks for them. [manymaps]
		f := g.describe()
		if subjects[f.Pos] = cmp.Or(subjects[f.Pos], f.Subject); subjects[f.Pos] == f.Subject {
			causes.Add(cause{trace.Common(g.emptying, g.refill).Func, g.emptying.Resource.Store}, f)
		}
	}
	return causes.Findings()
}

// gap is an emptying and its refill, with a read that can come between them.
type gap struct{ emptying, refill, reader *trace.Event }

// cause is one place to change: a function that rebuilds in the open, however many things it rebuilds.
type cause struct {
	rebuilder *flow.Func
	store     state.Store
}

func (g gap) describe() finding.Finding {
	emptying, refill, reader := g.emptying, g.refill, g.reader
	f := trace.Common(emptying, refill).Finding(emptying, finding.HalfBuilt)
	f.Level = harm.OfWrongValue(f.Subject)
	f.Story = fmt.Sprintf("%s is emptied here and refilled at %s, so in between %s reads it (%s) and takes a miss for the truth",
		emptying.Label, refill.Place(), reader.Call.Entry.Title(), reader.Place())
	f.Cure = cures[emptying.Resource.Store]
	f.Schedule = []finding.Step{
		emptying.Step("A", "empties "+emptying.Label), reader.Step("B", "finds nothing, and believes it"), refill.Step("A", "refills it"),
	}
	return f
}
