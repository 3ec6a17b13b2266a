package candidate

import (
	"iter"
	"slices"

	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Answer is yes, no, or that it cannot be told.
type Answer uint8

// The answers, ordered so that min is "and" and max is "or".
const (
	No Answer = iota
	Maybe
	Yes
)

func answer(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}

// Effect is what a rival's write does to the rows that a filter picks, or to a key.
type Effect struct {
	// Adds says that a row comes to match, and Removes that one ceases to.
	Adds, Removes Answer
	// Alters says that a row which matches gets new values.
	Alters bool
}

// Any reports whether the write makes a difference to a read.
func (e Effect) Any() bool { return e.Adds == Yes || e.Removes == Yes || e.Alters }

// EffectOf is the effect of a write on what a statement picks, if the two agree on all the values that they can agree on.
func EffectOf(write, on *trace.Event) Effect {
	switch {
	case write.Kind != trace.Write || write.Resource != on.Resource:
		return Effect{}
	case on.Resource.Store == state.Keys:
		return effectOnKey(write)
	case write.Verb == state.Insert:
		return Effect{Adds: insertMatches(write, on)}
	case Disjoint(write, on):
		return Effect{Adds: answer(movesInto(write, on))}
	case write.Verb == state.Delete:
		return Effect{Removes: Yes}
	}
	effect := Effect{Alters: true}
	for _, p := range on.Where {
		if set, ok := write.Set(p.Column); ok && !write.Carries(set) && !write.IsPrimary(p.Column) {
			effect.Removes = max(effect.Removes, falsifies(set, p))
			effect.Adds = max(effect.Adds, satisfies(set, p))
		} else if p.Column == rowVersion {
			effect.Removes = Yes
		} else if slices.ContainsFunc(p.Mentions, func(column string) bool { return rewrites(write, column) }) {
			effect.Removes = max(effect.Removes, Maybe)
		}
	}
	return effect
}

// rowVersion is the system column that PostgreSQL changes with every write of a row.
const rowVersion = "xmin"

// movesInto reports whether an update gives a row that a filter does not pick all the constants that it lacked for that.
func movesInto(write, on *trace.Event) bool {
	for own := range rowFilter(write) {
		for wanted := range rowFilter(on) {
			if own.Column != wanted.Column || !contradict(own, wanted) {
				continue
			}
			if set, written := write.Set(own.Column); !written || satisfies(set, wanted) != Yes {
				return false
			}
		}
	}
	return true
}

func effectOnKey(write *trace.Event) Effect {
	switch write.Verb {
	case state.Set, state.Add, state.Claim, state.Insert:
		return Effect{Adds: Yes, Alters: true}
	case state.Delete, state.Remove, state.Take:
		return Effect{Removes: Yes}
	}
	return Effect{}
}

func rewrites(write *trace.Event, column string) bool {
	set, ok := write.Set(column)
	return ok && !write.Carries(set)
}

// Disjoint reports whether two statements pick their rows by different constants, directly or through the read that gave their key.
func Disjoint(a, b *trace.Event) bool {
	for p := range rowFilter(a) {
		if constants(p) == nil {
			continue
		}
		for q := range rowFilter(b) {
			if p.Column == q.Column && contradict(p, q) {
				return true
			}
		}
	}
	return false
}

// maxReloads bounds the chain of reads, each by the key that the one before has found, along which a filter is followed.
const maxReloads = 3

// rowFilter yields a statement's filter, with those of the reads from which it has its primary key.
func rowFilter(e *trace.Event) iter.Seq[trace.Predicate] {
	return func(yield func(trace.Predicate) bool) {
		stops := func(p trace.Predicate) bool { return !yield(p) }
		for at, reloads := e, 0; at != nil && at.Query != nil && reloads <= maxReloads; at, reloads = keyedBy(at), reloads+1 {
			if slices.ContainsFunc(at.Where, stops) {
				return
			}
		}
	}
}

// keyedBy gives the read of its own table from which a statement has its primary key, or nil.
func keyedBy(e *trace.Event) *trace.Event {
	for _, p := range e.Where {
		origin, copies := p.Value.Copies()
		if read := origin.Event; copies && read.Kind == trace.Read && read.Resource == e.Resource && e.IsPrimary(origin.Column) {
			return read
		}
	}
	return nil
}

func contradict(p, q trace.Predicate) bool {
	ours, theirs := constants(p), constants(q)
	return ours != nil && theirs != nil && !slices.ContainsFunc(ours, func(c string) bool { return slices.Contains(theirs, c) })
}

// constants lists the values that an = or an IN admits. It is nil unless all are constant.
func constants(p trace.Predicate) (values []string) {
	list := p.List
	if p.Op == "=" {
		list = []*trace.Term{p.Value}
	} else if p.Op != "in" {
		return nil
	}
	for _, v := range list {
		text, ok := constant(v)
		if !ok {
			return nil
		}
		values = append(values, text)
	}
	return values
}

// constant gives a constant's text, spelled alike for those that a database takes for the same.
func constant(v *trace.Term) (string, bool) {
	text, ok := v.Constant()
	switch text {
	case "false", "null", "":
		return "0", ok
	case "true":
		return "1", ok
	}
	return text, ok
}

// constantsIn lists the constants that a value may be. It is nil if it may be anything else.
func constantsIn(v *trace.Term) []string {
	if text, ok := constant(v); ok {
		return []string{text}
	}
	if v == nil || v.Op != trace.OpChoice {
		return nil
	}
	a, b := constantsIn(v.Args[0]), constantsIn(v.Args[1])
	if a == nil || b == nil {
		return nil
	}
	return append(a, b...)
}

func isVariable(p trace.Predicate) bool {
	_, known := p.Value.Constant()
	return !known && p.Op == "="
}

// falsifies reports whether a row that met p ceases to once it is assigned.
func falsifies(set trace.Assignment, p trace.Predicate) Answer {
	stored, known := constant(set.Value)
	switch admitted := constants(p); {
	case p.Op == "null":
		return answer(!set.Value.IsZero())
	case p.Op == "notnull":
		return answer(set.Value.IsZero())
	case admitted != nil && known && !set.Relative:
		return answer(!slices.Contains(admitted, stored))
	case p.Op == "=":
		return answer(set.Relative || !trace.Same(set.Value, p.Value))
	case p.Op == "!=":
		if refused, fixed := constant(p.Value); fixed && known {
			return answer(refused == stored)
		}
		return max(Maybe, answer(trace.Same(set.Value, p.Value)))
	case boundOf(p) != 0 && set.Sign != 0:
		return answer(set.Sign == boundOf(p))
	case boundOf(p) != 0:
		// A bound that the old value had nothing to do with, as against overflow, may well hold for both.
		return answer(!revisesOwn(set) || len(p.Value.Origins()) > 0 || trace.Same(set.Value, p.Value))
	}
	return Maybe
}

// boundOf is +1 if p holds while its column is low, -1 while it is high, and 0 if it is no range.
func boundOf(p trace.Predicate) int {
	switch p.Op {
	case "<", "<=":
		return +1
	case ">", ">=":
		return -1
	}
	return 0
}

func revisesOwn(set trace.Assignment) bool {
	return slices.ContainsFunc(set.Value.Origins(), func(o trace.Origin) bool { return o.Column == set.Column && set.Value.Revises(o) })
}

// satisfies reports whether a row that did not meet p does so once it is assigned.
func satisfies(set trace.Assignment, p trace.Predicate) Answer {
	stored, known := constant(set.Value)
	switch admitted := constants(p); {
	case set.Relative:
		return No
	case admitted != nil && known:
		return answer(slices.Contains(admitted, stored))
	case p.Op == "notnull":
		return answer(!set.Value.IsZero() && set.Value.Source&trace.FromInput != 0)
	case p.Op == "=" || p.Op == "in" || p.Op == "like":
		return answer(admitted == nil && set.Value.Holds(p.Value))
	}
	return No
}

// insertMatches reports whether an inserted row may be one that a filter picks.
func insertMatches(insert, on *trace.Event) Answer {
	complete := len(insert.Sets) > 0 && insert.Sets[0].Column != "" && !insert.Partial
	for _, p := range on.Where {
		set, written := insert.Set(p.Column)
		stored, known := constant(set.Value)
		switch admitted := constants(p); {
		case !written:
			// A column that is left out gets its default, which is not what a caller looks for.
			if isLeftOut := complete && !insert.IsPrimary(p.Column) && !p.Joined; isLeftOut && isVariable(p) {
				return No
			}
		case admitted != nil && known && !slices.Contains(admitted, stored):
			return No // it stores another constant
		case len(admitted) == 1 && slices.Contains(set.RuledOut, admitted[0]):
			return No // the code has ruled that constant out
		case isVariable(p) && (set.Value.IsZero() || isAboutOther(set.Value, p, on)):
			return No // it stores a blank, or the key of something else
		}
	}
	return Yes
}

// isAboutOther reports whether an inserted value is plainly not the one that p looks for:
// it is new, or it is a column of something else that was loaded.
func isAboutOther(v *trace.Term, p trace.Predicate, on *trace.Event) bool {
	if v.IsFresh() || isNewID(v) {
		return true
	}
	origin, loaded := v.Copies()
	if !loaded || origin.Event == on || origin.Event.Query == nil || v.Varies() || len(p.Value.Origins()) > 0 {
		return false
	}
	return !slices.ContainsFunc(origin.Event.Where, func(by trace.Predicate) bool { return related(by.Value, p.Value) })
}

func related(a, b *trace.Term) bool { return a.Holds(b) || b.Holds(a) }
