package deferstate

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// isBelieved reports whether someone takes an announcement for success. Where the error is passed on
// or kept beside it, that takes a reader who looks at the state and not at the error.
func isBelieved(p *engine.Program, t *trace.Trace, announcement *trace.Event) bool {
	d := announcement.Deferral
	for _, e := range t.Events[d.Index:d.Call.End] {
		inMemory := e.Kind == trace.Write && e.Resource.Store == state.Memory && announcement.Resource.Store == state.Memory
		switch {
		case !carriesError(e):
		case inMemory && e.Resource != announcement.Resource && e.Sibling(announcement):
			if !isReadAlone(p, announcement, e) {
				return false
			}
		case e.Deferral == d:
			return false
		}
	}
	return true
}

func carriesError(e *trace.Event) bool {
	setsError := func(set trace.Assignment) bool { return set.Value.CarriesError() }
	return e.Value.CarriesError() || (e.Query != nil && slices.ContainsFunc(e.Sets, setsError))
}

// isReadAlone reports whether some entry reads a state, and not the error that is kept beside it.
// The caller of a library's getter is out of sight, and is taken to ask for the error too, if it can.
func isReadAlone(p *engine.Program, announcement, kept *trace.Event) bool {
	checks := map[*trace.Entry]bool{}
	for _, e := range p.Accesses(kept.Resource) {
		if e.Kind == trace.Read {
			checks[e.Call.Entry] = true
		}
	}
	isOffered := len(checks) > 0 || token.IsExported(kept.Field())
	return slices.ContainsFunc(p.Accesses(announcement.Resource), func(e *trace.Event) bool {
		entry := e.Call.Entry
		seesAll := entry.Kind != trace.Exported && !entry.Detached
		return e.Kind == trace.Read && !checks[entry] && e.Call.Func != announcement.Deferral.Call.Func && (seesAll || !isOffered)
	})
}
