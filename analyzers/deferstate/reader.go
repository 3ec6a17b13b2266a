package deferstate

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// reception is what the readers of a variable make of a mark.
type reception struct {
	// awaited says that one refuses its caller until the mark is there, and shuts that one does so from then on.
	awaited, shuts bool
	// affirmed says that one gives true for it.
	affirmed bool
}

func (m mark) reception() (r reception) {
	for _, t := range m.p.ReadersOf(m.Resource) {
		accesses, root := t.On(m.Resource), t.Root()
		// One who also changes the mark takes a turn by it, and does not wait for a success. [takesturn]
		takesTurn := slices.ContainsFunc(accesses, func(e *trace.Event) bool { return e.Kind == trace.Write })
		for _, read := range accesses {
			refuses := m.effectOn(t, read, t.Fails(root))
			r.awaited, r.shuts = r.awaited || (refuses < 0 && !takesTurn), r.shuts || refuses > 0
			r.affirmed = r.affirmed || (root.ReturnsBool() && m.effectOn(t, read, t.Declines(root)) < 0)
		}
	}
	return r
}

// effectOn is +1 if finding the mark is what makes c hold for a reader, -1 if it keeps c from holding, and otherwise 0.
func (m mark) effectOn(t *trace.Trace, read *trace.Event, c cond.Cond) int {
	for _, test := range t.TestsOf(read, t.Succeeding(c)) {
		answer, known := memory.AnswerAfter(t.Atoms[test.Variable], read, m.Event)
		if test.Relation == trace.Less && m.value.IsClock() { // the newest time is the highest
			slope := test.Y.Slope(read) - test.X.Slope(read)
			answer, known = slope > 0, slope != 0
		}
		switch {
		case !known || test.IfTrue == test.IfFalse:
		case answer == test.IfTrue:
			return +1
		default:
			return -1
		}
	}
	return 0
}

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
			return false // the announcement itself says how it went [toldhow]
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
