package slotleak

import (
	_ "embed"
	"fmt"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports failing paths that do not give a taken slot back exactly once.
var Analyzer = rule.New("slotleak", doc, judge)

// The rule lets one actor meet one failure, or a refusal, and asks:
//
//  1. Does a write take something that runs out? (slot.go)
//  2. Is it still owed when a function around that write gives up? (owed.go)
//  3. How often has it been given back by then? (balance.go) Or does a goroutine own it now? (handover.go)
//
// An exemption's comment names, in brackets, the folder in testdata/slotleak that fails without it.

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		reported := map[string]bool{} // a function that leaks several counters has one fault
		for e := range t.Each(trace.Write) {
			s := slotAt(p, t, e)
			if s == nil {
				continue
			}
			if f, ok := s.judge(); ok && !reported[f.Func] {
				findings, reported[f.Func] = append(findings, f), true
			}
		}
	}
	return findings
}

// judge looks, from the take's function outward, for the first that gives up with the books unbalanced.
func (s *slot) judge() (finding.Finding, bool) {
	for call := s.take.Call; call != nil && s.concerns(call); call = call.Parent {
		if call.Generated() {
			continue
		}
		short, over := s.balance(call)
		for _, exit := range call.Exits {
			if s.leaksAt(call, exit, short) {
				return s.describeLeak(call, exit), true
			}
		}
		if first, second := s.releasesTwice(call, over); second != nil {
			return s.describeDouble(call, first, second), true
		}
	}
	return s.judgeHeirs()
}

// judgeHeirs looks for a goroutine that gives the slot back when its work succeeds, and not when it fails. [goroutine]
func (s *slot) judgeHeirs() (finding.Finding, bool) {
	t := s.t
	for _, call := range s.heirs() {
		kept := t.And(s.taken(s.take, call), t.GivesUp(call))
		for _, m := range s.releases {
			kept = t.And(kept, s.allowed(m.Guard, call).Not())
		}
		kept = t.And(kept, s.handedOn(call).Not())
		for _, exit := range call.Exits {
			if s.borrows(call) && !t.GuessesUntil(s.take.Event, call.End) && t.WithinOneFailure(t.And(kept, exit.Guard)) {
				return s.describeLeak(call, exit), true
			}
		}
	}
	return finding.Finding{}, false
}

// leaksAt reports whether one failure, or none, leads to an exit with a slot that is owed and not given back.
func (s *slot) leaksAt(call *trace.Call, exit trace.Exit, short cond.Cond) bool {
	t := s.t
	leaves := t.And(short, exit.Guard)
	if leaves == cond.False || !call.Precedes(s.take.Event, exit) {
		return false
	}
	// Where the engine gave up on a question, it may have parted a release from its failure.
	unknown := s.take.Resource.Store == state.Memory && t.GuessesUntil(s.take.Event, call.End)
	return (s.p.Config.Strict || !unknown) && t.WithinOneFailure(t.And(leaves, s.owed(call, exit)))
}

func (s *slot) subject() string {
	if s.take.column == "" {
		return s.take.Label
	}
	set, _ := s.take.Set(s.take.column)
	return s.take.Label + "." + set.Name
}

func (s *slot) describeLeak(call *trace.Call, exit trace.Exit) finding.Finding {
	f := call.Finding(s.take.Event, finding.Orphan)
	f.Pos, f.Level = call.ExitPos(exit), harm.OfLeak(s.take.Event)
	f.Story = fmt.Sprintf("this path fails without giving back what was taken from %s (%s), "+
		"so later callers are refused a slot that nobody holds", s.subject(), s.take.Place())
	f.Cure = "give it back in a defer at the start of the goroutine"
	if call.Contains(s.take.Event) {
		f.Cure = fmt.Sprintf("give it back once on every failing path, as with a defer right after %s that tests the named error",
			call.PosOf(s.take.Event).Cite())
	}
	f.Schedule = []finding.Step{
		s.take.Step("A", "takes a slot"), call.Step("A", f.Pos, "fails, and keeps it"),
		s.take.Step("B", "finds one slot fewer"),
	}
	return f
}

func (s *slot) describeDouble(call *trace.Call, first, second *trace.Event) finding.Finding {
	f := call.Finding(first, finding.LimitExceeded)
	f.Story = fmt.Sprintf("one failure gives the slot of %s back twice (%s and %s), so later callers are admitted past the limit",
		s.subject(), first.Place(), second.Place())
	f.Level, f.Cure = harm.OfWrongValue(s.subject()), "keep only one of the two releases"
	f.Schedule = []finding.Step{
		s.take.Step("A", "takes a slot"), first.Step("A", "fails, and gives it back"),
		second.Step("A", "gives it back again"), s.take.Step("B", "takes a slot that does not exist"),
	}
	return f
}
