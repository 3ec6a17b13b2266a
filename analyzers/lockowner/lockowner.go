package lockowner

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports distributed locks that can be lost, stolen or never freed.
var Analyzer = rule.New("lockowner", doc, judge)

// The rule first asks whether a key is a lock (lock.go). Then it lets one thing happen to one actor:
//
//  1. It does not get the lock. Does it do the holder's work all the same? (lost.go)
//  2. It dies while it holds the lock. Is the lock ever freed?
//  3. Its lease ends, and another takes the lock. Does it free that one's?
//
// An exemption's comment names, in brackets, the folder in testdata/lockowner that fails without it.

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		for _, e := range t.Events {
			if l := lockAt(p, t, e); l != nil {
				findings = append(findings, l.judge(p.Config.Strict)...)
			}
		}
	}
	return findings
}

// judge gives the first of the lock's faults, if it has any.
func (l *lock) judge(strict bool) []finding.Finding {
	if work, why := l.workWithout(strict); work != nil && !trace.InThirdParty(l.acquire, work) {
		return []finding.Finding{l.describeLost(work, why)}
	}
	if l.acquire.Kind == trace.Lock {
		return nil // a library's lock has a lease and a token
	}
	if l.acquire.Forever {
		return []finding.Finding{l.describeEternal()}
	}
	if i := slices.IndexFunc(l.releases, l.freesAnother); i >= 0 {
		return []finding.Finding{l.describeStolen(l.releases[i])}
	}
	return nil
}

// freesAnother reports whether a release deletes the key even when it has passed to the next holder.
// It does unless the token is its holder's own, and is compared in one step with the delete: in a script, or under WATCH.
func (l *lock) freesAnother(release *trace.Event) bool {
	_, commonToken := l.acquire.Value.Constant()
	watched := release.Tx != nil && slices.ContainsFunc(release.Within, func(span *trace.Event) bool { return span.Optimistic })
	return commonToken || (!release.Compared && !watched)
}

func (l *lock) describeLost(work *trace.Event, why string) finding.Finding {
	acquire := l.acquire
	f := trace.Common(acquire, work).Finding(acquire, finding.Duplicate)
	f.Story = fmt.Sprintf("the work at %s goes on when %s %s, so two holders run it at once", work.Place(), acquire.Label, why)
	f.Level, f.Cure = harm.OfSharedLock(l.t, acquire), "go on only when the lock was obtained"
	f.Schedule = []finding.Step{
		acquire.Step("A", "takes the lock"), acquire.Step("B", "does not get it"), work.Step("A", "works"), work.Step("B", "works too"),
	}
	return f
}

func (l *lock) describeEternal() finding.Finding {
	acquire := l.acquire
	f := inHelper(acquire, finding.Orphan)
	f.Story = fmt.Sprintf("the lock %s is taken without an expiry, so a holder that dies here keeps everyone out for ever", acquire.Label)
	f.Level, f.Cure = harm.OfLeak(acquire), "give the expiry in the SET NX itself"
	f.Schedule = []finding.Step{acquire.Step("A", "takes the lock, and dies"), acquire.Step("B", "is refused, now and always")}
	return f
}

func (l *lock) describeStolen(release *trace.Event) finding.Finding {
	acquire := l.acquire
	f := inHelper(release, finding.Duplicate)
	f.Story = fmt.Sprintf("the lock %s (%s) is released by a DEL that cannot tell its owner, "+
		"so a holder whose lease ran out frees the next holder's lock", acquire.Label, acquire.Place())
	f.Level, f.Cure = harm.OfSharedLock(l.t, acquire), "store a random token, and compare and delete in one script"
	if _, commonToken := acquire.Value.Constant(); commonToken && release.Compared {
		f.Cure = "store a random token, as the script compares a value that every holder has"
	}
	f.Schedule = []finding.Step{
		acquire.Step("A", "takes the lock, and outlasts its lease"), acquire.Step("B", "takes the lock"),
		release.Step("A", "deletes B's lock"), acquire.Step("A", "takes it again, while B still works"),
	}
	return f
}

// inHelper starts a finding in the lock's own code. One helper is one fault, whatever keys its callers give it.
func inHelper(e *trace.Event, damage finding.Damage) finding.Finding {
	f := trace.Owner(e).Finding(e, damage)
	f.Subject = "lock"
	return f
}
