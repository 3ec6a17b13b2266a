package checkact

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports writes that depend on a read which another actor can make untrue.
var Analyzer = rule.New("checkact", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	races, tables := confirm.Races(p), findTables(p)
	var causes narrate.Causes[cause]
	for _, r := range races {
		// A write of a whole record is fullupdate's to report, if it loses other columns too.
		writesBack := func(other *confirm.Race) bool {
			return other.Shape == candidate.WriteBack && other.Act.Instr == r.Act.Instr && placeOf(other) == placeOf(r)
		}
		isFullUpdate := r.Shape == candidate.WriteBack || (r.Shape == candidate.Revision && slices.ContainsFunc(races, writesBack))
		if isTxLock := r.Lock != nil; isTxLock || isFullUpdate {
			continue
		}
		p.Lend(r.Act, func(t *trace.Trace) bool {
			causes.Add(causeOf(t, r.Pair), race{r, t, tables}.describe())
			return true
		})
	}
	return append(inMemory(p), causes.Findings()...)
}

// cause is one thing to change. Of its last three fields, only one is set.
type cause struct {
	resource trace.Resource
	column   string
	damage   finding.Damage

	key        string         // a unique key that is missing
	test       *flow.Instr    // a comparison that several callers share
	statements [2]finding.Pos // a check and an act that they share
}

func causeOf(t *trace.Trace, pair candidate.Pair) cause {
	c := cause{resource: pair.Act.Resource, column: pair.Column, damage: pair.Shape.Damage()}
	switch {
	case len(pair.Key) > 0:
		c.key = strings.Join(slices.Sorted(slices.Values(pair.Key)), " ")
	case pair.Test != nil && pair.Test.Relation != trace.Absent:
		c.test = t.Atoms[pair.Test.Variable].Instr
	default:
		c.statements = [2]finding.Pos{pair.Check.Site(), pair.Act.Site()}
	}
	return c
}

// placeOf is the place of a race's act in the function that holds its check too.
func placeOf(r *confirm.Race) finding.Pos { return trace.Common(r.Check, r.Act).PosOf(r.Act) }
