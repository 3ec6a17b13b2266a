package deferstate

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports deferred calls that announce success after a failure.
var Analyzer = rule.New("deferstate", doc, judge)

var (
	success = regexp.MustCompile(`(?i)(^|[^n])loaded|(^|[^l])ready|synced|initiali[sz]ed|inited|completed?$|succe(ss|ed)|healthy|warm(ed)?(up)?$|lastsync|^done$|statusdone|statedone`)
	denial  = regexp.MustCompile(`(?i)(^|[^a-z])(un|not|in)[-_ ]?(loaded|ready|synced|initial|complete|success|healthy)|(?-i:Not[A-Z]|Un(load|read|sync|init|succ|health))|fail|attempt`)
)

func means(word string) bool {
	return len(word) < 64 && success.MatchString(word) && !denial.MatchString(word)
}

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		for _, e := range t.Events {
			if e.Deferral == nil {
				continue
			}
			if what := announcement(e); what != "" && !excused(t, e) {
				if exit, ok := failingExit(t, e); ok {
					findings = append(findings, describe(e, what, exit))
				}
			}
		}
	}
	return findings
}

// announcement says what success an event announces, or gives "".
func announcement(e *trace.Event) string {
	switch {
	case e.Kind == trace.Outside && e.Part == nil:
		if means(e.Label) && e.Label != "Done" || slices.ContainsFunc(e.Value.Words(), means) {
			return "calls " + e.Label
		}
	case e.Kind != trace.Write || e.Verb != state.Set && e.Verb != state.Claim && e.Verb != state.Take && e.Verb != state.Insert:
	case e.Query != nil:
		for _, set := range e.Sets {
			if marks(set.Name, set.Value) {
				return "sets " + e.Label + "." + set.Name
			}
		}
	case e.Resource.Store == state.Keys && marks(e.Label, e.Value), e.Resource.Store == state.Memory && marks(e.Field(), e.Value):
		return "sets " + e.Label
	}
	return ""
}

func marks(name string, v *trace.Term) bool {
	if v == nil || v.Dependent() {
		return false
	}
	return means(name) && name != "done" && !v.IsZero() || slices.ContainsFunc(v.Words(), means)
}

// excused reports whether the defer also records the error, or only undoes the function's own entry.
func excused(t *trace.Trace, e *trace.Event) bool {
	d := e.Deferral
	return slices.ContainsFunc(t.Events[d.Call.First:d.Call.End], func(other *trace.Event) bool {
		if other.Deferral == d {
			return other.Value.CarriesError() || other.Query != nil && slices.ContainsFunc(other.Sets, func(set trace.Assignment) bool { return set.Value.CarriesError() })
		}
		return other.Index < d.Index && other.Kind == trace.Write && other.Overlaps(e) && other.Value.IsZero() &&
			(other.Verb == state.Claim || other.Verb == state.Take || other.Value.Type.Kind == flow.Bool && e.Field() == "ready")
	})
}

func failingExit(t *trace.Trace, e *trace.Event) (finding.Pos, bool) {
	call := e.Deferral.Call
	failing := t.And(t.GivesUp(call), e.Guard)
	if t.Succeeding(e.Guard) == cond.False {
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
	f.Pos = d.Pos()
	f.Story = fmt.Sprintf("this defer %s even when the function fails at line %d, so others take the failed work for done", what, exit.Line)
	f.Cure = "do it only on success, or test a named error result"
	f.Schedule = []finding.Step{{Actor: "A", Pos: exit, Text: "fails"}, e.Step("A", "still "+what), e.Step("B", "sees success, and relies on it")}
	return f
}
