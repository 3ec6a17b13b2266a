package deferstate

import (
	_ "embed"
	"fmt"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/trace"
)

// The rule asks three things of a deferred effect. Does it happen when the function fails, and the same as when it
// succeeds? Does it stand for the function's work (mark.go, signal.go)? Does anyone take it at its word (reader.go)?
// What a state is called has no say: lastSync and lastAttempt differ by what the program does with them.
// An exemption's comment names, in brackets, the folder in testdata/deferstate that fails without it.

//go:embed doc.go
var doc string

// Analyzer reports deferred calls that announce success after a failure.
var Analyzer = rule.New("deferstate", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		for _, e := range t.Events {
			if e.Deferral == nil {
				continue
			}
			exit, fails := failingExit(t, e)
			if !fails {
				continue
			}
			if what := announcement(p, t, e); what != "" && isBelieved(p, t, e) {
				findings = append(findings, describe(e, what, exit))
			}
		}
	}
	return findings
}

// maxDistance is how many calls deep an announcement may lie. Further down it is a detail of some clean-up. [farbelow]
const maxDistance = 3

// announcement says how a deferred event announces success, or gives "".
func announcement(p *engine.Program, t *trace.Trace, e *trace.Event) string {
	if e.Deferral.Call.Func.Works {
		return "" // the end of a worker is due on every path
	}
	if e.Deferral.Call.Distance(e) > maxDistance {
		return ""
	}
	if signalsSuccess(t, e) {
		return "calls " + e.Label
	}
	for _, m := range marksOf(p, t, e) {
		if m.meansSuccess() {
			return "sets " + m.name
		}
	}
	return ""
}

// failingExit finds a return by which the function fails, and still has the deferred effect.
func failingExit(t *trace.Trace, e *trace.Event) (finding.Pos, bool) {
	call := e.Deferral.Call
	failing := t.And(t.GivesUp(call), e.Guard)
	if !t.Meet(t.Succeeding(e.Guard), t.Succeeding(t.GivesUp(call)).Not()) {
		return finding.Pos{}, false // it runs only on failure
	}
	for _, exit := range call.Exits {
		if t.Meet(failing, exit.Guard) && !t.Implies(t.And(failing, exit.Guard), e.Failed) {
			return call.ExitPos(exit), true
		}
	}
	return finding.Pos{}, false
}

func describe(e *trace.Event, what string, exit finding.Pos) finding.Finding {
	d := e.Deferral
	f := d.Call.Finding(e, finding.HalfBuilt)
	f.Level = harm.OfWrongValue(f.Subject)
	f.Pos = d.Pos()
	f.Story = fmt.Sprintf("this defer %s even when the function fails at line %s, so others take the failed work for done",
		what, exit.CiteLine())
	f.Cure = "do it only on success, or test a named error result"
	f.Schedule = []finding.Step{
		d.Call.Step("A", exit, "fails"), e.Step("A", "still "+what), e.Step("B", "sees success, and relies on it"),
	}
	return f
}
