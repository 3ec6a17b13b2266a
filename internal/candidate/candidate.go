// Package candidate finds what may race in a trace, and cuts it out for the model to run.
//
// A candidate is a read, and a later write that depends on it, such that the same write by a rival would have
// changed the read's answer. The write may depend on the read by a test, or by its value:
//
//	count seats; if count < 100 { insert seat }    the rival's insert flips the test
//	read balance; write balance - 10               the rival's write changes what the value is made from
//
// No protection is weighed here. A lock, a key or a conditional write is just another step of the slice, and
// package confirm learns what it does by running it. What is decided here is which effects would count as damage.
package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Shape is the way in which an act depends on its check.
type Shape uint8

// The shapes.
const (
	Absence   Shape = iota // nothing is there, so it is created
	Bound                  // a count or an amount is within a limit, so it is moved toward it
	Claim                  // something is free or unused, so it is marked or consumed
	Revision               // the new value is computed from the old
	Sequence               // the next number is computed from the highest
	WriteBack              // a value that was only loaded is written again
)

// Damage is the harm that two actors in one gap do.
func (s Shape) Damage() finding.Damage {
	return [...]finding.Damage{
		Absence: finding.Duplicate, Bound: finding.LimitExceeded, Claim: finding.UsedTwice,
		Revision: finding.LostUpdate, Sequence: finding.Duplicate, WriteBack: finding.LostUpdate,
	}[s]
}

// Pair is a check and the act that depends on it.
type Pair struct {
	// Check is nil for a rival that only writes.
	Check, Act *trace.Event
	Shape      Shape
	// Test is the question that admits the act. It is nil where the act depends on the check by its value, or within one statement.
	Test *trace.Test
	// Admitted is the work that Test admits, where the act itself is made either way. It is nil for others.
	Admitted *trace.Event
	// Eviction is the delete that makes room where Test fails, for a limit that refuses nobody. It is nil for others.
	Eviction *trace.Event
	// Column is the column at stake, where there is one.
	Column string
	// Key lists the columns of the unique key that would close the gap, where one would.
	Key []string

	// Counts says that the act itself is damage if both do it, as an insert is, and unlike setting a flag.
	Counts bool
	// Blind says that it is damage if both act without having seen the other's act, although each may act in turn.
	Blind bool
	// Told says that it is damage if both callers are told that they won.
	Told bool
	// Spends says which of the other effects that the test admits are damage if both have them.
	Spends Spending
	// OwnRows says that the two acts are to different rows, which meet only in the check's count or key.
	OwnRows bool
}

// Spending is a class of effects.
type Spending uint8

// The classes, each with those before it.
const (
	Nothing Spending = iota
	Amounts          // relative changes of a number
	Writes           // also new rows, members and secrets
	Work             // also goroutines and outside work
)

// MayEndIn reports, at little cost, whether a candidate or a write-back can end in a write.
func MayEndIn(t *trace.Trace, act *trace.Event) bool {
	if act.Resource.Name == "" || act.Resource.Store == state.Memory {
		return false
	}
	isCheck := func(e *trace.Event) bool { return LooksUpFor(e, act) && e.Index < act.Index }
	isLoaded := func(set trace.Assignment) bool { return len(set.Value.Origins()) > 0 } // perhaps before the trace
	return slices.ContainsFunc(t.On(act.Resource), isCheck) || (act.Query != nil && slices.ContainsFunc(act.Sets, isLoaded))
}

// LooksUpFor reports whether e may be the check of a write: a read, or an update whose count decides an insert.
func LooksUpFor(e, act *trace.Event) bool {
	isProbe := e.Verb == state.Set && e.Resource.Store == state.Table && e.Missing != cond.False && e.Instr != act.Instr
	return e.Kind == trace.Read || (isProbe && act.Verb == state.Insert)
}

// Of lists the candidates that end in a write to a table or a key, nearest check first.
func Of(t *trace.Trace, act *trace.Event) (pairs []Pair) {
	if act.Kind != trace.Write || act.Resource.Name == "" || act.Resource.Store == state.Memory {
		return nil
	}
	for _, check := range t.Before(act) {
		if !LooksUpFor(check, act) || isPrivate(t, check) || trace.InThirdParty(check, act) {
			continue
		}
		f := finder{t, check, act}
		if act.Resource.Store == state.Table {
			pairs = append(pairs, f.inTable()...)
		} else if pair, ok := f.inKey(); ok {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// finder looks at a read and a later write of one resource.
type finder struct {
	t          *trace.Trace
	check, act *trace.Event
}

// flipped lists the questions that admit the act, and to which the act gives the other answer. Those that alone rule it out come first.
func (f finder) flipped() []Question {
	var strict, loose []Question
	for _, test := range f.t.Tests(f.check, f.act) {
		switch q, decides := admitting(test); {
		case !decides || !q.FlippedBy(f.act):
		case q.Strict:
			strict = append(strict, q)
		default:
			loose = append(loose, q)
		}
	}
	return append(strict, loose...)
}

func (f finder) pair(shape Shape, test *trace.Test, column string) Pair {
	pair := Pair{Check: f.check, Act: f.act, Shape: shape, Test: test, Column: column, Counts: shape != Claim}
	pair.Blind = shape == Revision || shape == Sequence
	if shape == Bound && test != nil && f.act.Verb == state.Set { // it may miss, and the code go on as if it had not
		pair.Told = f.t.Tells(*test, f.act) || f.t.Gated(*test, f.act) != nil
	}
	return pair
}

// isPrivate reports whether e picks a row or a key that no rival can know: by a random value, or by the id of an insert of its own.
func isPrivate(t *trace.Trace, e *trace.Event) bool {
	if e.Resource.Store == state.Keys {
		return e.Key.IsFresh()
	}
	if slices.ContainsFunc(e.Where, func(p trace.Predicate) bool { return p.Op == "=" && (p.Value.IsFresh() || isNewID(p.Value)) }) {
		return true
	}
	// Until it commits, a transaction's own insert is hidden from all others.
	return e.Index >= 0 && e.Tx != nil && e.Aggregate == "" && !e.Many && slices.ContainsFunc(t.Before(e), func(insert *trace.Event) bool {
		return insert.Verb == state.Insert && !insert.Upsert && insert.Tx == e.Tx && t.Implies(t.Succeeding(e.Guard), t.Succeeding(insert.Guard))
	})
}

// isNewID reports whether v is the key that an insert of this run has been given.
func isNewID(v *trace.Term) bool {
	origin, copies := v.Copies()
	return copies && origin.Event.Verb == state.Insert && !origin.Event.Upsert && !v.Varies()
}
