package lazyinit

import (
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// droppedError finds a Once whose failure only the caller that ran it learns of.
func droppedError(t *trace.Trace, once *trace.Event) (finding.Finding, bool) {
	if once.Index == 0 || len(once.Ends) == 0 {
		return finding.Finding{}, false
	}
	body := t.Events[once.Index:once.Ends[0].Index]
	// One that only tears down leaves nothing unfinished. [onceclose]
	builds := slices.IndexFunc(body, func(e *trace.Event) bool {
		return e.Kind == trace.Write && e.Sibling(once) && !e.Value.IsZero() && e.Type().Kind != flow.Bool
	})
	call := once.Call
	if builds >= 0 {
		call = call.Client(body[builds])
	}
	// Later callers can ask for an error that is kept. [oncekept]
	kept := slices.ContainsFunc(t.Events[once.Index:call.End], func(e *trace.Event) bool {
		return e.Kind == trace.Write && e.Resource.Store == state.Memory && (e.Type().Failure || e.Overlaps(once))
	})
	fails := t.Fails(call)
	guard := t.Events[once.Index-1]
	// The caller who runs the body can get an error, and one who skips it cannot. [oncechecked]
	returned := t.Meet(fails, once.Guard) && !t.Meet(fails, t.And(guard.Guard, once.Guard.Not()))
	if builds < 0 || kept || (!returned && !abandoned(t, body[builds], body[builds+1:])) {
		return finding.Finding{}, false
	}
	f := call.Finding(once, finding.HalfBuilt)
	f.Level = harm.OfWrongValue(f.Subject)
	f.Story = fmt.Sprintf("the error of this Once is not kept, so after a failure later callers get no error and an unfinished %s",
		body[builds].Label)
	f.Cure = "use sync.OnceValues, or keep the error beside the value"
	f.Schedule = []finding.Step{once.Step("A", "runs the Once, which fails"), once.Step("B", "skips it, and gets a nil error")}
	return f, true
}

// abandoned reports whether a failure can keep an empty container, once it is in place, from being filled, and
// the program goes on. [abandoned]
func abandoned(t *trace.Trace, pub *trace.Event, rest []*trace.Event) bool {
	isFilled := func(when cond.Cond) bool {
		return slices.ContainsFunc(rest, func(e *trace.Event) bool { return e.Fills(pub) && t.Meet(e.Guard, when) })
	}
	return pub.Blank && isFilled(cond.True) && slices.ContainsFunc(rest, func(step *trace.Event) bool {
		fails := t.And(step.Guard, step.Failed)
		return step.Kind != trace.Write && t.Meet(t.Succeeds(pub.Call), fails) && !isFilled(fails)
	})
}
