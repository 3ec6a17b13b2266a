package fullupdate

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports loaded values that are written back over another path's change.
var Analyzer = rule.New("fullupdate", doc, judge)

// cause is one statement that writes whole records of one table, whoever calls it.
type cause struct {
	resource trace.Resource
	write    finding.Pos
}

func judge(p *engine.Program) []finding.Finding {
	var causes narrate.Causes[cause]
	for _, r := range confirm.Races(p) {
		if r.Shape != candidate.WriteBack || r.Lock != nil {
			continue // it is checkact's, or txlock's
		}
		f := describe(harm.WorstLoss(r))
		f.Paths = narrate.Titles(r.Entries)
		p.Lend(r.Act, func(t *trace.Trace) bool {
			f.Level = harm.OfRace(t, r)
			return true
		})
		causes.Add(cause{r.Act.Resource, r.Act.Site()}, f)
	}
	return causes.Findings()
}

func describe(r *confirm.Race) finding.Finding {
	f := trace.Common(r.Check, r.Act).Finding(r.Act, finding.LostUpdate)
	f.Story = fmt.Sprintf("this writes back the %s.%s loaded at %s, over what %s writes in between at %s",
		narrate.Resource(r.Act), r.Lost, r.Check.Place(), r.Rival.Call.Entry.Title(), r.Rival.Place())
	if r.Vain != nil && !r.Rival.HoldsLike(r.Vain) {
		f.Story += ", without the lock that is taken at " + r.Vain.Place()
	}
	f.Cure, f.Schedule = cure(r), narrate.Schedule(r)
	if r.Act.Resource.Store == state.Table && r.Act.Whole {
		f.Fix = &finding.Fix{Kind: finding.FixNamedColumns, At: r.Act.Pos(), Contested: []string{r.Lost}}
	}
	return f
}

// maxListed is the most columns that a cure lists.
const maxListed = 4

func cure(r *confirm.Race) string {
	if r.Act.Resource.Store == state.Keys {
		if r.Act.InProcess {
			return "load and write the record in one writing transaction, or under one lock"
		}
		return "keep the fields in a hash and set only the changed ones, or WATCH the key"
	}
	var text string
	switch changed := r.Stale.Changed; {
	case slices.Contains(changed, r.Lost):
		text = "write " + r.Lost + " only when it has changed"
	case len(changed) > 0 && len(changed) <= maxListed:
		text = "write only the changed columns (" + strings.Join(changed, ", ") + ")"
	default:
		text = "write only the changed columns, and leave out " + r.Lost
	}
	if r.Act.Author().Func.Decl != trace.Common(r.Check, r.Act).Func.Decl {
		text = "at " + r.Act.Place() + ", " + text
	}
	// A lock is no cure to advise for a list of rows, which it would hold until the last is written.
	hasRowLocks := !r.Act.IsDocument() && r.Act.Engines != schema.SQLite
	if hasRowLocks && !r.Check.Many && r.Cures(confirm.LockCheckedRows()) {
		text += ", or load the row FOR UPDATE in the same transaction"
	}
	return text
}
