package lazyinit

import (
	"fmt"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/trace"
)

// failedFill finds an error return between the publication and the end of the fill that leaves the value in place.
// It needs a later caller, but no second goroutine.
func failedFill(p *engine.Program, t *trace.Trace, lazy memory.LazyFill) (finding.Finding, bool) {
	pub, last, guard := lazy.Publication, lazy.LastFill(), lazy.Guards[0]
	// A value that starts with defaults is usable as it is [prefilled], and one that no later call finds does no harm [oneuse].
	startsEmpty := pub.Blank || lazy.Flag || lazy.Gradual
	if !startsEmpty || pub.Deferral != nil || !p.IsUsedAgain(pub) {
		return finding.Finding{}, false
	}
	if guard != pub && !lazy.Flag && !t.Implies(pub.Guard, guard.Missing) {
		return finding.Finding{}, false // something else also starts it afresh [refreshed]
	}
	call, left := trace.Common(pub, last), leftInPlace(t, lazy)
	// The last fill may itself be what fails half way.
	partial := last.Repeated(call) || last.Many || last.Call != call
	for _, exit := range call.Exits {
		failing := t.And(exit.Fails, left)
		if exit.Index <= pub.Index || failing == cond.False || t.Meet(exit.Fails, lazy.Hit(t, guard)) {
			continue
		}
		if partial || t.Meet(failing, last.Guard.Not()) {
			f, at := start(lazy), call.ExitPos(exit)
			f.Story = fmt.Sprintf("%s is set before a fill that can fail (line %s), so later callers find it in place (%s) %s",
				pub.Label, at.CiteLine(), guard.Place(), "and take it for complete")
			f.Schedule = []finding.Step{
				pub.Step("A", "sets "+pub.Label), call.Step("A", at, "fails, and leaves it set"),
				guard.Step("B", "finds it set, and uses it"),
			}
			return f, true
		}
	}
	return finding.Finding{}, false
}

// leftInPlace holds where the builder neither takes the publication back nor keeps an error in or beside it. [kepterror]
func leftInPlace(t *trace.Trace, lazy memory.LazyFill) cond.Cond {
	pub, left := lazy.Publication, lazy.Built
	for _, e := range t.Following(pub) {
		if e.Kind != trace.Write {
			continue
		}
		withdraws := e.Overlaps(pub) && !e.Fills(pub) && !e.Value.Appends()
		keepsError := e.Type().Failure && (e.Sibling(pub) || e.Fills(pub))
		if withdraws || keepsError {
			left = t.And(left, e.Guard.Not())
		}
	}
	return left
}
