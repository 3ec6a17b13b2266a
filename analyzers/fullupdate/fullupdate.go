package fullupdate

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/effects"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/window"
)

//go:embed doc.go
var doc string

// Analyzer reports loaded values that are written back over another path's change.
var Analyzer = rule.New("fullupdate", doc, judge)

func judge(p *effects.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		var worst []window.WriteBack // for each load, the write that puts most of it back
		for save := range t.Each(effects.Write) {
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
			findings = append(findings, describe(p, w))
		}
	}
	return findings
}

func describe(p *effects.Program, w window.WriteBack) finding.Finding {
	f := effects.Common(w.Load, w.Save).Finding(w.Save, finding.LostUpdate)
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
	if w.Save.Resource.Store == catalog.Keys {
		f.Cure = "keep the fields in a hash and set only the changed ones, or WATCH the key"
	}
	f.Schedule = []finding.Step{
		w.Load.Step("A", "loads "+w.Save.Label), w.Rival.Step("B", "writes "+column), w.Save.Step("A", "writes the loaded "+w.Column+" back"),
	}
	if w.Save.Resource.Store == catalog.Table && w.Save.Whole && len(w.Changed) > 0 && (w.Save.Call.Func.Decl == f.Func || !w.Save.Call.Func.Exported) && alwaysChanges(p, w) {
		f.Fix = &finding.Fix{Kind: finding.FixNamedColumns, At: w.Save.Pos(), Names: w.Changed, Contested: []string{w.Column}}
	}
	return f
}

// alwaysChanges reports whether every caller of the write means to change the same columns.
func alwaysChanges(p *effects.Program, w window.WriteBack) bool {
	return !slices.ContainsFunc(p.Accesses(w.Save.Resource), func(other *effects.Event) bool {
		return other.Pos() == w.Save.Pos() && (other.Verb != catalog.Set && w.Save.Call != effects.Common(w.Load, w.Save) ||
			other.Verb == catalog.Set && !slices.Equal(window.Changed(other), w.Changed))
	})
}
