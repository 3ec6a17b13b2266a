package lockowner

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
	"github.com/racevet/racevet/internal/window"
)

//go:embed doc.go
var doc string

// Analyzer reports distributed locks that can be lost, stolen or never freed.
var Analyzer = rule.New("lockowner", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		for _, e := range t.Events {
			var release *trace.Event
			if e.Kind == trace.Lock && e.Distributed && !e.Claimed && e.Resource.Store == state.Keys && len(e.Ends) > 0 {
				release = e.Ends[len(e.Ends)-1]
			} else if e.Verb == state.Claim && e.Resource.Store == state.Keys && !e.InProcess {
				release = releaseOf(p, t, e)
			}
			if release == nil {
				continue
			}
			if f, ok := judgeLock(t, e, release); ok {
				findings = append(findings, f)
			}
		}
	}
	return findings
}

var (
	acquires = regexp.MustCompile(`(?i)\.(try)?(lock|acquire|obtain)\w*$`)
	releases = regexp.MustCompile(`(?i)\.(unlock|release)\w*$`)
)

// releaseOf finds the delete by which a holder that succeeds gives a claimed key up, which is what makes it a lock.
func releaseOf(p *engine.Program, t *trace.Trace, claim *trace.Event) *trace.Event {
	deleted := false
	for _, e := range slices.Backward(t.After(claim)) {
		if e.Verb != state.Delete || !window.SameKey(claim, e) {
			continue
		}
		deleted = true
		won := t.And(t.Succeeding(e.Guard), claim.Missing.Not())
		if t.Meet(won, t.Succeeding(t.Fails(trace.Common(claim, e))).Not()) {
			return e
		}
	}
	if entry := claim.Call.Entry; deleted || entry.Kind != trace.Exported || !acquires.MatchString(entry.Name) {
		return nil
	}
	// A package may offer the two halves, and leave it to importers to call them.
	for other := range p.Entered(releases.MatchString) {
		if other.Verb == state.Delete && other.Resource.Store == state.Keys && other.Call.Entry.Kind == trace.Exported &&
			trace.Outermost(other).Func.Package() == trace.Outermost(claim).Func.Package() {
			return other
		}
	}
	return nil
}

func judgeLock(t *trace.Trace, acquire, release *trace.Event) (finding.Finding, bool) {
	// One helper is one fault, whatever keys its callers give it.
	at := func(e *trace.Event, damage finding.Damage) finding.Finding {
		f := trace.Owner(e).Finding(e, damage)
		f.Subject = "lock"
		return f
	}
	_, sharedToken := acquire.Value.Constant()
	if acquire.Call.Entry == release.Call.Entry {
		if work, lost := unguardedWork(t, acquire, release); work != nil {
			f := trace.Common(acquire, work).Finding(acquire, finding.Duplicate)
			f.Story = fmt.Sprintf("the work at %s goes on when %s %s, so two holders run it at once", work.Place(), acquire.Label, lost)
			f.Cure = "go on only when the lock was obtained"
			f.Schedule = []finding.Step{acquire.Step("A", "takes the lock"), acquire.Step("B", "does not get it"), work.Step("A", "works"), work.Step("B", "works too")}
			return f, true
		}
	}
	switch {
	case acquire.Kind == trace.Lock:
	case acquire.Forever:
		f := at(acquire, finding.Orphan)
		f.Story = fmt.Sprintf("the lock %s is taken without an expiry, so a holder that dies here keeps everyone out for ever", acquire.Label)
		f.Cure = "give the expiry in the SET NX itself"
		f.Schedule = []finding.Step{acquire.Step("A", "takes the lock, and dies"), acquire.Step("B", "is refused, now and always")}
		return f, true
	case sharedToken || !release.Conditional && release.Tx == nil:
		f := at(release, finding.Duplicate)
		f.Story = fmt.Sprintf("the lock %s (%s) is released by a DEL that cannot tell its owner, so a holder whose lease ran out frees the next holder's lock",
			acquire.Label, acquire.Place())
		f.Cure = "store a random token, and compare and delete in one script"
		f.Schedule = []finding.Step{
			acquire.Step("A", "takes the lock, and outlasts its lease"), acquire.Step("B", "takes the lock"),
			release.Step("A", "deletes B's lock"), acquire.Step("A", "takes it again, while B still works"),
		}
		return f, true
	}
	return finding.Finding{}, false
}

// unguardedWork finds an effect that a holder has, and that one who did not get the lock has too.
func unguardedWork(t *trace.Trace, acquire, release *trace.Event) (*trace.Event, string) {
	without := acquire.Guard
	for _, e := range t.Events {
		if e != acquire && e.Resource == acquire.Resource && e.Kind == acquire.Kind && e.Verb == acquire.Verb {
			without = t.And(without, t.Or(e.Guard.Not(), t.Or(e.Missing, e.Failed))) // no other attempt gets it either
		}
	}
	won := t.And(acquire.Guard, t.Or(acquire.Missing, acquire.Failed).Not())
	call := trace.Common(acquire, release)
	for _, e := range t.Events[acquire.Index+1 : max(acquire.Index+1, min(release.Index, call.End))] {
		works := e.Kind == trace.Outside || e.Kind == trace.Write && e.Resource != acquire.Resource && e.Resource.Store != state.Memory
		if !works || t.Guesses(acquire, e) || e.Deferral != nil || !t.Meet(e.Guard, won) {
			continue
		}
		if lost := t.And(t.And(t.Succeeding(e.Guard), without), acquire.Failed.Not()); acquire.Missing == cond.False && acquire.Verb == state.Claim || t.Meet(lost, acquire.Missing) {
			return e, "is held by another"
		}
		if t.Meet(t.And(e.Guard, without), acquire.Failed) {
			return e, "could not be asked for (which may be deliberate while the store is down)"
		}
	}
	return nil, ""
}
