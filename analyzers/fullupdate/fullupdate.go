package fullupdate

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
	"github.com/racevet/racevet/internal/window"
)

//go:embed doc.go
var doc string

// Analyzer reports loaded values that are written back over another path's change.
var Analyzer = rule.New("fullupdate", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		var worst []window.WriteBack // for each load, the write that puts most of it back
		for save := range t.Each(trace.Write) {
			w, ok := window.WriteBackOf(p, t, save)
			if !ok {
				continue
			}
			if i := slices.IndexFunc(worst, func(other window.WriteBack) bool { return other.Load == w.Load }); i < 0 {
				worst = append(worst, w)
			} else if w.Stale > worst[i].Stale {
				worst[i] = w
			}
		}
		for _, w := range worst {
			findings = append(findings, describe(w))
		}
	}
	return findings
}

func describe(w window.WriteBack) finding.Finding {
	f := trace.Common(w.Load, w.Save).Finding(w.Save, finding.LostUpdate)
	column := w.Save.Label + "." + w.Column
	f.Story = fmt.Sprintf("this writes back the %s loaded at %s, over what %s writes in between at %s",
		column, w.Load.Place(), w.Rival.Call.Entry.Name, w.Rival.Place())
	f.Cure = "write only the changed columns"
	if len(w.Changed) > 0 && len(w.Changed) <= 4 {
		f.Cure += " (" + strings.Join(w.Changed, ", ") + ")"
	}
	if !w.Save.IsDocument() {
		f.Cure += ", or load the row FOR UPDATE in the same transaction"
	}
	if w.Save.Resource.Store == state.Keys {
		f.Cure = "keep the fields in a hash and set only the changed ones, or WATCH the key"
	}
	f.Schedule = []finding.Step{
		w.Load.Step("A", "loads "+w.Save.Label), w.Rival.Step("B", "writes "+column), w.Save.Step("A", "writes the loaded "+w.Column+" back"),
	}
	if w.Save.Resource.Store == state.Table && w.Save.Whole {
		f.Fix = &finding.Fix{Kind: finding.FixNamedColumns, At: w.Save.Pos(), Contested: []string{w.Column}}
	}
	return f
}
