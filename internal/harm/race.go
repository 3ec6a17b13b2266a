package harm

import (
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// OfRace ranks a race on a table or a key. t is the trace of its act.
func OfRace(t *trace.Trace, r *confirm.Race) finding.Level {
	w := witness{Pair: r.Pair, gap: widthOf(t, r.Check, r.Act), entries: r.Entries}
	for _, step := range r.Slice().Steps {
		if step.Spent && step.Kind != trace.Spawn { // what a goroutine does is out of sight, and most often a log or an event
			w.spent = append(w.spent, step.Event)
		}
		w.moves = w.moves || (step.Kind == trace.Write && step.Index > r.Check.Index && step.Moves())
	}
	switch {
	case r.Latent: // it takes a change to the code
		return finding.Warning
	case r.Shape == candidate.WriteBack:
		return errorIf(w.undoesMuch(WorstLoss(r)))
	}
	return errorIf(w.isSerious())
}

// OfWindow ranks a check and its act in memory.
func OfWindow(t *trace.Trace, pair candidate.Pair) finding.Level {
	w := witness{Pair: pair, gap: widthOf(t, pair.Check, pair.Act), entries: []*trace.Entry{t.Entry}}
	return errorIf(w.isSerious())
}

// witness is what bears on the level of a check and its act.
type witness struct {
	candidate.Pair
	gap width
	// spent lists the further effects that both actors have, and only one should.
	spent []*trace.Event
	// moves says that some write after the check raises or lowers a number.
	moves   bool
	entries []*trace.Entry
}

func (w witness) isSerious() bool {
	switch {
	case cosmetics.names(w.Column), cosmetics.names(w.Key...), statistics.names(w.Act.Label, w.Column):
		return false
	case valuables.names(w.Act.Label, w.Column):
		return true
	case w.Act.Resource.Store == state.Memory || w.Act.InProcess:
		// Two must meet within microseconds, unless the gap waits for something.
		return w.gap > adjacent || (w.Shape != candidate.Bound && w.isCredential())
	}
	switch w.Shape {
	case candidate.Absence:
		return w.storesTwice()
	case candidate.Claim:
		return w.grantsTwice()
	case candidate.Revision:
		return w.losesChange()
	case candidate.Bound:
		return w.breaksLimit()
	default: // a number that others rely on is given out twice
		return true
	}
}

// storesTwice reports whether a duplicate is easy to come by and hard to live with. So is a second account of one login, and
// a second link between two rows, which a double click makes and every join then counts. A twin of a named thing is just deleted.
func (w witness) storesTwice() bool {
	if logins.names(w.Key...) {
		return true
	}
	if w.Act.Verb != state.Insert || w.searchesList() || w.isAdministrative() {
		return false
	}
	return w.moves || w.linksRows() || (w.gap == lasting && w.Test != nil)
}

// linksRows reports whether the check looks for a row by its references to two others.
func (w witness) linksRows() bool {
	references := 0
	for _, p := range w.Check.Where {
		if identifiers.names(p.Name) && !p.Value.IsConstant() {
			references++
		}
	}
	return references >= 2
}

// searchesList reports whether the check is a search through loaded rows, as for each item of a batch.
func (w witness) searchesList() bool {
	return w.Check.Many && w.Test != nil && w.Test.Relation == trace.Equal
}

// grantsTwice reports whether the second claimant gets something. Otherwise both write the same, and no harm is done.
func (w witness) grantsTwice() bool {
	confirms := confirmations.names(w.Column, trace.Common(w.Check, w.Act).Func.Decl)
	paysOut := w.Blind && w.stored().IsZero()
	if w.Counts || paysOut || (w.isCredential() && w.Told && !confirms) {
		return true
	}
	// Deleting a row twice moves the counters beside it twice, but takes a double click on a button that then disappears.
	isSlight := (w.Act.Verb == state.Delete && !w.isCredential()) || confirms || w.isAdministrative()
	return slices.ContainsFunc(w.spent, func(e *trace.Event) bool {
		return valuables.names(written(e)...) || (!isSlight && !isNotice(e) && !settings.names(e.Label) && !statistics.names(e.Label))
	})
}

// isNotice reports whether e is outside work of which the code does not ask how it went, as it would for anything that matters.
func isNotice(e *trace.Event) bool { return e.Kind == trace.Outside && e.Failed == cond.False }

// losesChange reports whether what is lost is a count or a part of a merged value.
func (w witness) losesChange() bool {
	value := w.stored()
	switch sign, _ := value.Shift(); {
	case value.IsTime():
		return false
	case value == nil, sign != 0:
		return true
	case w.Check.Many || isPeriodic(w.Act): // a pass over many rows, which the next one repeats
		return false
	case value.Type.Kind == flow.Bool, value.Slope(w.Check) < 0: // two toggles collapse into one, unless a counter follows each
		return w.moves
	}
	// A field of a whole record may only have been converted on its way through.
	return w.Act.Resource.Store != state.Table || !w.Act.Whole || w.gap >= slow || w.moves
}

// breaksLimit reports whether a count or an amount passes its limit. Otherwise the test only steers the work.
func (w witness) breaksLimit() bool {
	if w.Act.Resource.Store != state.Table || w.Column == "" {
		return !w.searchesList() && (w.Act.Verb != state.Insert || !w.isAdministrative())
	}
	set, _ := w.Act.Set(schema.Canon(w.Column))
	sign, _ := set.Value.Shift()
	return sign != 0 || set.Sign != 0 || w.Act.Verb == state.Insert
}

// stored is the value that the act gives to what is at stake.
func (w witness) stored() *trace.Term {
	if w.Act.Query == nil || w.Column == "" {
		return w.Act.Value
	}
	set, _ := w.Act.Set(schema.Canon(w.Column))
	return set.Value
}

func (w witness) isCredential() bool {
	return credentials.names(w.Act.Label, w.Column, trace.Common(w.Check, w.Act).Func.Decl) && !switches.names(w.Column)
}

// isAdministrative reports whether only an administrator's rare action leads to the act.
func (w witness) isAdministrative() bool {
	isPublic := func(e *trace.Entry) bool { return !administration.names(e.FullTitle()) }
	return settings.names(w.Act.Label) || !slices.ContainsFunc(w.entries, isPublic)
}

// isPeriodic reports whether a job does e again and again. Unlike a subscription, it is handed no message.
func isPeriodic(e *trace.Event) bool {
	entry := e.Call.Entry
	if entry.Kind != trace.Background || !entry.Recurs || entry.Listening {
		return false
	}
	inputs := entry.Func.Params()
	if entry.Func.Method && len(inputs) > 0 {
		inputs = inputs[1:]
	}
	return !slices.ContainsFunc(inputs, func(t *flow.Type) bool { return !t.IsContext() })
}

// written names the resource of a write, and the columns that it moves.
func written(e *trace.Event) []string {
	names := []string{e.Label}
	if e.Query != nil {
		for _, set := range e.Sets {
			if set.Sign != 0 {
				names = append(names, set.Name)
			}
		}
	}
	return names
}
