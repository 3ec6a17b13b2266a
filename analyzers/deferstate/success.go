package deferstate

import (
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A flag that lets later callers skip the work shows by its use that it means success. Elsewhere only a
// name tells lastSync from lastAttempt, or the event "export.completed" from "export.ended".
var (
	success = regexp.MustCompile(`(?i)(^|[^n])loaded|(^|[^l])ready|synced|initiali[sz]ed|inited|completed?$|succe(ss|ed)|healthy|` +
		`warm(ed)?(up)?$|lastsync|^(status|state)?done$`)
	denial = regexp.MustCompile(`(?i)(^|[^a-z])(un|not|in)[-_ ]?(loaded|ready|synced|initial|complete|success|healthy)|` +
		`(?-i:Not[A-Z]|Un(load|read|sync|init|succ|health))|fail|attempt`)
)

// maxName is the length past which a text is a message, and no name of a state.
const maxName = 63

func meansSuccess(name string) bool {
	return len(name) <= maxName && success.MatchString(name) && !denial.MatchString(name)
}

// announcement says what success a deferred event announces, or gives "".
func announcement(t *trace.Trace, e *trace.Event) string {
	stores := e.Kind == trace.Write && slices.Contains([]state.Verb{state.Set, state.Claim, state.Take, state.Insert}, e.Verb)
	switch {
	case e.Kind == trace.Outside && e.Part == nil:
		if (meansSuccess(e.Label) && e.Label != "Done") || slices.ContainsFunc(e.Value.Words(), meansSuccess) {
			return "calls " + e.Label
		}
	case !stores:
	case e.Query != nil:
		for _, set := range e.Sets {
			if marks(set.Name, set.Value) {
				return "sets " + e.Label + "." + set.Name
			}
		}
	case e.Resource.Store == state.Keys && marks(e.Label, e.Value):
		return "sets " + e.Label
	case e.Resource.Store == state.Memory && (marks(e.Field(), e.Value) || vouchesForResult(t, e)):
		return "sets " + e.Label
	}
	return ""
}

// marks reports whether a field's name, or that of the value which it is always given, means success. A bare done only means "over".
func marks(name string, v *trace.Term) bool {
	if v == nil || v.Dependent() {
		return false
	}
	return (meansSuccess(name) && name != "done" && !v.IsZero()) || slices.ContainsFunc(v.Words(), meansSuccess)
}

// vouchesForResult reports whether a flag makes later callers skip the function, get no error, and read what it should have stored.
//
//	if t.have { return nil }
//	defer func() { t.have = true }()
func vouchesForResult(t *trace.Trace, flag *trace.Event) bool {
	call := flag.Deferral.Call
	if _, constant := flag.Value.Constant(); !constant || !t.Meet(t.Fails(call), flag.Guard) {
		return false
	}
	skips := t.And(t.Succeeds(call), flag.Guard.Not())
	return slices.ContainsFunc(memory.Guards(t, flag), call.Contains) && slices.ContainsFunc(results(t, flag), func(result *trace.Event) bool {
		return slices.ContainsFunc(t.On(result.Resource), func(e *trace.Event) bool { return e.Kind == trace.Read && t.Meet(e.Guard, skips) })
	})
}

// results lists the data that a function stores beside a deferred flag, unless it fails first.
func results(t *trace.Trace, flag *trace.Event) []*trace.Event {
	d := flag.Deferral
	return slices.DeleteFunc(slices.Clone(t.Events[d.Index:flag.Index]), func(e *trace.Event) bool {
		if e.Verb != state.Set || e.Deferral == d || !e.Sibling(flag) || e.Overlaps(flag) {
			return true
		}
		isData := e.Type().Kind != flow.Bool && !e.Type().Failure && !e.Value.IsZero()
		return !isData || t.Implies(flag.Guard, e.Guard)
	})
}

// restoresState reports whether a defer only undoes the function's own first write. Then ready means "not busy", and is due on every path.
func restoresState(t *trace.Trace, e *trace.Event) bool {
	d := e.Deferral
	return slices.ContainsFunc(t.Events[d.Call.First:d.Index], func(first *trace.Event) bool {
		if first.Kind != trace.Write || !first.Overlaps(e) || !first.Value.IsZero() {
			return false
		}
		isTurn := first.Verb == state.Claim || first.Verb == state.Take
		return isTurn || (first.Value.Type.Kind == flow.Bool && len(results(t, e)) == 0)
	})
}
