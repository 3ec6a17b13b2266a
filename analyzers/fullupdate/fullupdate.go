package fullupdate

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports loaded values that are written back over another path's change.
var Analyzer = rule.New("fullupdate", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for _, r := range confirm.Races(p) {
		if r.Shape == candidate.WriteBack && r.Lock == nil {
			findings = append(findings, describe(r))
		}
	}
	return findings
}

func describe(w *confirm.Race) finding.Finding {
	f := trace.Common(w.Check, w.Act).Finding(w.Act, finding.LostUpdate)
	f.Paths = w.Entries
	column := w.Act.Label + "." + w.Lost
	f.Story = fmt.Sprintf("this writes back the %s loaded at %s, over what %s writes in between at %s",
		column, w.Check.Place(), w.Rival.Call.Entry.Name, w.Rival.Place())
	f.Cure = "write only the changed columns"
	if len(w.Stale.Changed) > 0 && len(w.Stale.Changed) <= 4 {
		f.Cure += " (" + strings.Join(w.Stale.Changed, ", ") + ")"
	}
	if !w.Act.IsDocument() {
		f.Cure += ", or load the row FOR UPDATE in the same transaction"
	}
	if w.Act.Resource.Store == state.Keys {
		f.Cure = "keep the fields in a hash and set only the changed ones, or WATCH the key"
	}
	f.Schedule = []finding.Step{
		w.Check.Step("A", "loads "+w.Act.Label), w.Rival.Step("B", "writes "+column), w.Act.Step("A", "writes the loaded "+w.Lost+" back"),
	}
	if w.Act.Resource.Store == state.Table && w.Act.Whole {
		f.Fix = &finding.Fix{Kind: finding.FixNamedColumns, At: w.Act.Pos(), Contested: []string{w.Lost}}
	}
	return f
}
