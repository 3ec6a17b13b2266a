package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/memo"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Two runs of one entry are given inputs that agree on the contested thing, and differ in all else.
// What the check looks up is agreed, and so is all that follows from it. A lock on an agreed value
// keeps the two apart; one on a value of each caller's own does not.

// agreement is what two runs of a pair have in common.
type agreement struct {
	pair  Pair
	terms []*trace.Term
	// answers remembers Agree, which is asked once for each step of each rival.
	answers memo.Map[*trace.Event, Answer]
}

func agreementOf(pair Pair) *agreement {
	a := &agreement{pair: pair}
	for _, e := range []*trace.Event{pair.Check, pair.Act} {
		if e == nil || (e == pair.Act && pair.OwnRows) {
			continue
		}
		a.terms = append(a.terms, identity(e)...)
	}
	if pair.Check != nil && pair.Check.Part != nil && pair.Check.Resource.Store == state.Keys {
		a.terms = append(a.terms, pair.Check.Part.Parts()...) // the member or the field that is looked up
	}
	for _, name := range pair.Key {
		if set, ok := pair.Act.Set(schema.Canon(name)); ok {
			a.terms = append(a.terms, set.Value)
		}
	}
	return a
}

// identity lists the values that pick an event's row, key or lock.
func identity(e *trace.Event) (terms []*trace.Term) {
	if e.Resource.Store != state.Table || e.Query == nil {
		return e.Key.Parts()
	}
	for _, p := range e.Where {
		if p.Op == "=" || p.Op == "in" {
			terms = append(terms, p.Value)
		}
	}
	return terms
}

// Agree reports whether both runs pick the same row, key or lock by an event.
func (s *Slice) Agree(e *trace.Event) Answer {
	return s.agreement.answers.Get(e, func() Answer {
		agreed := Yes
		for _, v := range identity(e) {
			agreed = min(agreed, s.Agrees(v))
		}
		return agreed
	})
}

// Agrees reports whether a value is the same in both runs.
func (s *Slice) Agrees(v *trace.Term) Answer {
	switch {
	case s.agreement.follows(v, maxDerivation):
		return Yes
	case v.IsFresh() || isNewID(v) || s.agreement.isCallersOwn(v):
		return No
	}
	return Maybe
}

// maxDerivation bounds the steps by which one value is shown to follow from another.
const maxDerivation = 5

// follows reports whether v is agreed, or is made from agreed values alone.
func (a *agreement) follows(v *trace.Term, depth int) bool {
	if v == nil || v.IsConstant() || slices.ContainsFunc(a.terms, func(agreed *trace.Term) bool { return trace.Same(agreed, v) }) {
		return true
	}
	if depth == 0 || v.Source&trace.FromChance != 0 {
		return false
	}
	follows := func(part *trace.Term) bool { return a.follows(part, depth-1) }
	if v.Op == trace.OpResult || v.Op == trace.OpRow {
		read := v.Event
		return read.Kind == trace.Read && (read == a.pair.Check || !slices.ContainsFunc(identity(read), func(by *trace.Term) bool { return !follows(by) }))
	}
	if len(v.Args) == 0 {
		return v.Stored || v.Hint != nil // part of the wiring
	}
	return !slices.ContainsFunc(v.Args, func(part *trace.Term) bool { return !follows(part) })
}

// isCallersOwn reports whether two runs that agree on the contested thing can differ in v.
//
// That takes evidence, since a value may follow from the contested thing in a way that the code does not show,
// as a row's owner does from its id. Either the act stores v beside the contested columns,
// or v is another input of a request that contests something by other means than a primary key.
func (a *agreement) isCallersOwn(v *trace.Term) bool {
	if a.isPointedAtBy(v) {
		return true
	}
	isTied := func(agreed *trace.Term) bool { return dependsOn(agreed, v) || dependsOn(v, agreed) }
	if slices.ContainsFunc(a.terms, isTied) {
		return false // one was found by the other, so they may go together
	}
	act, entry := a.pair.Act, a.pair.Act.Call.Entry
	isInput := v.Source == trace.FromInput && len(v.Origins()) == 0 && !entry.Inferred && !entry.Detached
	if act.Query != nil {
		stores := slices.ContainsFunc(act.Sets, func(set trace.Assignment) bool { return trace.Same(set.Value, v) })
		picks := slices.ContainsFunc(identity(act), func(by *trace.Term) bool { return trace.Same(by, v) })
		oneOfMany := act.Verb == state.Insert && a.pair.Shape != Absence
		if (stores && (oneOfMany || (isInput && act.Verb == state.Set))) || (picks && a.pair.OwnRows) {
			return true
		}
	}
	if !isInput || a.pair.Check == nil || picksByID(a.pair.Check) {
		return false
	}
	isOpaque := func(by *trace.Term) bool { // what was loaded may belong to v, as a team does to its tenant
		return by != nil && (len(by.Origins()) > 0 || by.Source&trace.FromGuess != 0)
	}
	return !slices.ContainsFunc(identity(a.pair.Check), isOpaque)
}

// isPointedAtBy reports whether v is the key of a row that only refers to the contested one, as many orders do to one user.
func (a *agreement) isPointedAtBy(v *trace.Term) bool {
	return a.pair.Check != nil && slices.ContainsFunc(identity(a.pair.Check), func(by *trace.Term) bool {
		origin, copies := by.Copies()
		child := origin.Event
		if !copies || child.Query == nil || child.Resource == a.pair.Check.Resource || child.IsPrimary(origin.Column) {
			return false
		}
		// Under a unique key only one row refers to it, so both runs have that row too.
		isUnique := child.Schema != nil && slices.ContainsFunc(child.Schema.Keys, func(key schema.Key) bool {
			return len(key.Columns) == 1 && schema.Canon(key.Columns[0]) == origin.Column
		})
		isKey := func(p trace.Predicate) bool {
			return p.Op == "=" && child.IsPrimary(p.Column) && trace.Same(p.Value, v)
		}
		own, loaded := v.Copies()
		return !isUnique && (slices.ContainsFunc(child.Where, isKey) || (loaded && own.Event == child && child.IsPrimary(own.Column)))
	})
}

// dependsOn reports whether v is made from other, or was looked up by it.
func dependsOn(v, other *trace.Term) bool {
	if other == nil || other.IsConstant() {
		return false
	}
	return v.Holds(other) || slices.ContainsFunc(v.Origins(), func(o trace.Origin) bool {
		return other.From(o.Event) || slices.ContainsFunc(identity(o.Event), func(by *trace.Term) bool { return related(by, other) })
	})
}
