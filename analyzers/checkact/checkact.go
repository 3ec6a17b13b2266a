package checkact

import (
	_ "embed"
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer reports writes that depend on a read which another actor can make untrue.
var Analyzer = rule.New("checkact", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	findings, races := inMemory(p), confirm.Races(p)
	writes := findTableWrites(p)
	for _, r := range races {
		// A write of a whole record is fullupdate's to report, if it loses other columns too.
		writesBack := func(other *confirm.Race) bool {
			return other.Shape == candidate.WriteBack && other.Act.Instr == r.Act.Instr && other.Check.Instr == r.Check.Instr
		}
		if r.Lock != nil || r.Shape == candidate.WriteBack || (r.Shape == candidate.Revision && slices.ContainsFunc(races, writesBack)) {
			continue
		}
		f := describe(writes, r)
		f.Paths = r.Entries
		findings = append(findings, f)
	}
	return findings
}
