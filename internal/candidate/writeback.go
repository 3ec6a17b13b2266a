package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Stale is a write of values that were only loaded.
type Stale struct {
	Pair
	// Columns lists the assignments that only write back, and Changed names those that the write means to make.
	Columns []trace.Assignment
	Changed []string
}

// StaleOf reports whether a write puts loaded values back.
func StaleOf(t *trace.Trace, save *trace.Event) (Stale, bool) {
	s := Stale{Pair: Pair{Act: save, Shape: WriteBack}}
	if save.Verb != state.Set || save.Query == nil || save.Partial { // the part that is out of sight may test a version
		return s, false
	}
	for _, set := range save.Sets {
		origin, copies := set.Value.Copies()
		loaded := copies && origin.Column == set.Column && origin.Event.Kind == trace.Read && origin.Event.Resource == save.Resource
		switch {
		case save.IsPrimary(set.Column): // nobody changes that
		case loaded && !set.Relative && t.Together(origin.Event, save):
			// A column that is singled out, and sometimes changed, is meant to be written.
			if save.Whole || len(save.Sets) > trace.FewColumns || !set.Value.Varies() {
				s.Check, s.Columns = origin.Event, append(s.Columns, set)
			}
		}
		if !save.Carries(set) && !save.IsPrimary(set.Column) {
			s.Changed = append(s.Changed, set.Name)
		}
	}
	// A record that is mostly new is one that the caller has made, with a few columns looked up to complete it.
	mostlyNew := 4*len(s.Columns) < len(save.Sets)-trace.FewColumns
	if !save.Whole {
		mostlyNew = len(s.Columns) == 1 && len(s.Changed) > trace.FewColumns
	}
	if len(s.Columns) == 0 || mostlyNew {
		return s, false
	}
	return s, !isPrivate(t, save) && !isPrivate(t, s.Check) && !trace.InThirdParty(s.Check, save)
}

// Loses finds what a rival's write gives to a column that s then writes back over. It reports false if it gives nothing.
func (s Stale) Loses(rival *trace.Event, stale trace.Assignment) (trace.Assignment, bool) {
	if slices.Equal(s.Changed, []string{stale.Name}) && stale.Value.IsText() {
		return trace.Assignment{}, false // the write is there to replace that very text
	}
	if rival.Query == nil { // a key, or one field of it
		field, named := rival.Part.Constant()
		hits := (named && schema.Canon(field) == stale.Column) || (!named && rival.Verb == state.Set && rival.Atomic)
		return trace.Assignment{Sign: rival.Sign}, hits
	}
	set, written := rival.Set(stale.Column)
	if !written || rival.Verb != state.Set || rival.Carries(set) || repeatsLookUp(rival, set) {
		return set, false
	}
	if !rival.Whole || set.Relative {
		return set, true
	}
	if s.isFoundBy(stale.Column) {
		return set, false // a record with another value there is another row's
	}
	if set.Value != nil && set.Value.Op == trace.OpField && set.Value.Source&trace.FromInput == 0 {
		return set, false // an untouched field of a record that it has had from elsewhere
	}
	// A record of the rival's own making is a new one, or one that replaces the row on purpose.
	ownMaking := !slices.ContainsFunc(rival.Sets, rival.Carries)
	return set, !ownMaking || (rival.Resource.Store == state.Table && !set.Value.IsConstant() && !isReference(set.Value))
}

// isFoundBy reports whether the load looks its row up by a column.
func (s Stale) isFoundBy(column string) bool {
	return s.Check.Query != nil && slices.ContainsFunc(s.Check.Where, func(p trace.Predicate) bool {
		return p.Column == column && p.Op == "=" && p.Value.IsText()
	})
}

// repeatsLookUp reports whether a write gives a column the value by which its row was found.
func repeatsLookUp(write *trace.Event, set trace.Assignment) bool {
	for p := range rowFilter(write) {
		if p.Column == set.Column && p.Op == "=" && related(set.Value, p.Value) {
			return true
		}
	}
	return false
}

// CanMeet reports whether a rival's write can be to the row that s has loaded.
func (s Stale) CanMeet(rival *trace.Event) bool {
	if rival.Query == nil || s.Check.Query == nil {
		return true
	}
	ownInsert := slices.ContainsFunc(rival.Where, func(p trace.Predicate) bool { return p.Op == "=" && (isNewID(p.Value) || p.Value.IsFresh()) })
	if (ownInsert && rival.Whole) || Disjoint(s.Check, rival) {
		return false // it is to a row that is new, or of another kind
	}
	// A whole record that is the rival's own may plainly lie outside the load's filter.
	isOwnRecord := rival.Whole && !slices.ContainsFunc(rival.Sets, rival.Carries)
	return !isOwnRecord || insertMatches(rival, &trace.Event{Query: &trace.Query{Where: fixed(s.Check)}}) == Yes
}

func fixed(e *trace.Event) []trace.Predicate {
	return slices.DeleteFunc(slices.Clone(e.Where), func(p trace.Predicate) bool { return constants(p) == nil })
}

// isReference reports whether v is the key of another row.
func isReference(v *trace.Term) bool {
	origin, copies := v.Copies()
	return copies && origin.Event.Query != nil && origin.Event.IsPrimary(origin.Column)
}
