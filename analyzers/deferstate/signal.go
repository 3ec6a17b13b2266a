package deferstate

import (
	"slices"

	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// signalsSuccess reports whether a deferred call tells code that is out of sight of the work, and not how it went.
//
//	defer bus.Publish("export.completed", id)    a message goes to whoever listens
//	defer c.onLoad()                             a hook is called, after data that only a success stores
func signalsSuccess(t *trace.Trace, e *trace.Event) bool {
	if e.Kind != trace.Outside || e.Value == nil || saysMore(e.Value) {
		return false
	}
	if e.Deferral.Call.Middleware && !e.Call.Middleware {
		return false // the handler is meant to run, whatever becomes of the middleware's own work [deferrednext]
	}
	if e.Work == state.Announces && (len(e.Value.Args) > 0 || e.Value.Op != trace.OpTuple) {
		return true
	}
	isHook := e.Unresolved && e.Label != "" && e.Lasts() && e.Deferral.Call.Distance(e) <= 1
	inMemory := func(result *trace.Event) bool { return result.Resource.Store == state.Memory }
	return isHook && !tearsDown(t, e) && !closesBracket(t, e) && slices.ContainsFunc(results(t, e), inMemory)
}

// saysMore reports whether any part of a message differs from path to path, or is a measurement of time.
func saysMore(message *trace.Term) bool {
	return trace.SearchTree(message, func(v *trace.Term) []*trace.Term { return v.Args },
		func(v *trace.Term) (found, descend bool) { return v.Dependent() || v.IsClock(), true })
}

// closesBracket reports whether a call that is out of sight comes just before the defer statement, which may undo it.
func closesBracket(t *trace.Trace, e *trace.Event) bool {
	d := e.Deferral
	return slices.ContainsFunc(t.Events[d.Call.First:d.Index], func(opening *trace.Event) bool { return opening.Unresolved })
}
