package confirm

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/store"
	"github.com/racevet/racevet/internal/trace"
)

// relation says how one of the rival's events bears on one of a side's own.
func (d *duel) relation(side int, own, other *trace.Event) store.Relation {
	switch {
	case own.Kind == trace.Lock && other.Kind == trace.Lock:
		return is(d.protects(d.sameLock(side, own, other)), store.SameLock)
	case !own.IsAccess() || !other.IsAccess() || own.Resource != other.Resource:
		return 0
	case own.Resource.Name == "": // statements that could not be read, which may lock anything
		return is(own.Resource.Store == state.Table && d.protects(candidate.Maybe), store.SameRow)
	case own.Resource.Store == state.Keys:
		return d.onKey(side, own, other)
	}
	return d.onTable(side, own, other)
}

func is(holds bool, r store.Relation) store.Relation {
	if holds {
		return r
	}
	return 0
}

// sameLock reports whether one who holds other keeps a side from taking own.
func (d *duel) sameLock(side int, own, other *trace.Event) candidate.Answer {
	s, rival := d.slices[side], d.slices[1-side]
	switch {
	case own.Optimistic || other.Optimistic:
		return d.watches(side, own, other)
	case own.Assumed || other.Assumed: // code out of sight may well take the very lock
		return candidate.Yes
	case !own.Distributed && d.apart && !s.Act.InProcess && !own.Once:
		return candidate.No
	case own.Resource != other.Resource:
		if isUnnamed(own) || isUnnamed(other) {
			return candidate.Maybe // a key that is out of sight may be any
		}
		return candidate.No
	case own.Key.IsConstant() && trace.Differ(own.Key, other.Key):
		return candidate.No
	}
	return min(s.Agree(own), rival.Agree(other))
}

func isUnnamed(lock *trace.Event) bool {
	return lock.Resource.Name == "" || lock.Resource.Name == trace.AnyKey
}

// watches reports whether a WATCH fails its holder where a lock would make it wait: it is on the contested key, and the act is in MULTI.
func (d *duel) watches(side int, own, other *trace.Event) candidate.Answer {
	act := d.slices[side].Act
	if own.Optimistic && other.Optimistic && isWatched(own, act) {
		return candidate.Yes
	}
	return candidate.No
}

func isWatched(lock, act *trace.Event) bool {
	return lock.Optimistic && act.Tx != nil && (lock.Resource == act.Resource || isUnnamed(lock))
}

// contested reports whether a side's event is known to pick the contested thing.
func (d *duel) contested(side int, e *trace.Event) bool {
	s := d.slices[side]
	return e == s.Check || e == s.Act
}

// picksAlike reports whether two events pick the same row or key.
func (d *duel) picksAlike(side int, own, other *trace.Event) bool {
	agrees := func(side int, e *trace.Event) candidate.Answer {
		if d.contested(side, e) {
			return candidate.Yes
		}
		return d.slices[side].Agree(e)
	}
	s, rival := d.slices[side], d.slices[1-side]
	if s.OwnRows && own == s.Act && other == rival.Act { // each has a row of its own, unless it takes all that the check has listed
		return own.Query != nil && slices.ContainsFunc(own.Where, func(p trace.Predicate) bool { return p.Op == "in" && p.Value.From(s.Check) })
	}
	return d.protects(min(agrees(side, own), agrees(1-side, other)))
}

func (d *duel) onKey(side int, own, other *trace.Event) store.Relation {
	effect := candidate.EffectOf(other, own)
	otherProcess := own.InProcess && d.apart && !d.slices[side].Act.InProcess
	otherField := own.Query == nil && other.Query == nil && own.Part.IsConstant() && trace.Differ(own.Part, other.Part)
	if !effect.Any() || otherProcess || otherField || !d.picksAlike(side, own, other) {
		return 0
	}
	sameMember := func() bool {
		member := own.Part
		if member == nil && own.Counts { // of a set
			member = own.Value
		}
		return member != nil && d.protects(d.slices[side].Agrees(member))
	}
	switch own.Verb {
	case state.Claim:
		return store.Changes | is(effect.Adds == candidate.Yes, store.Collides)
	case state.Insert: // a member that is there already is not added again
		return store.Changes | is(other.Verb == state.Insert && own.Tested() && sameMember(), store.Collides)
	case state.Take: // each who pops a common list gets an item of its own, which matters only if the pair is about that item
		s := d.slices[side]
		sameItem := !own.Key.IsConstant() || s.Act.Uses(own) || own.Resource == s.Act.Resource
		return store.Changes | is(effect.Removes == candidate.Yes && sameItem, store.Unmatches)
	case state.Delete, state.Remove:
		return store.Changes | is(effect.Removes == candidate.Yes, store.Unmatches)
	default: // a script that makes its own test refuses the second
		return store.Changes | is(own.Conditional && own.Kind == trace.Write && own != d.slices[side].Act, store.Unmatches)
	}
}

func (d *duel) onTable(side int, own, other *trace.Event) (r store.Relation) {
	if own.Kind == trace.Write && other.Kind == trace.Write && d.protects(d.collides(side, own, other)) {
		r |= store.Collides
	}
	// A plain read before the check only fixes the snapshot. What it finds has had its say on the path.
	s := d.slices[side]
	isEarlier := s.Check != nil && own.Index < s.Check.Index && !locksRow(own)
	if own.Verb == state.Insert || isEarlier || (!locksRow(own) && other.Kind == trace.Read) || !d.picksAlike(side, own, other) {
		return r
	}
	effect := candidate.EffectOf(other, own)
	isPair := own == s.Check && other == d.slices[1-side].Act
	addsRow := effect.Adds == candidate.Yes && (other.Verb == state.Insert || s.Shape == candidate.Absence)
	r |= is(effect.Any() || isPair, store.Changes) | is(addsRow && s.OwnRows, store.Phantom) // other pairs are about a row that is there
	if other.Verb == state.Insert || (candidate.Disjoint(own, other) && !isPair) {
		return r
	}
	r |= is(locksRow(own) || locksRow(other), store.SameRow)
	if own.Kind == trace.Write && other.Kind == trace.Write && !own.Twin {
		r |= is((d.protects(effect.Removes) && !hasRoom(s, own)) || d.retestsByClock(own), store.Unmatches)
	}
	return r
}

// hasRoom reports whether a write is held back only by a bound that is not the contested one, and so need not be at its edge.
// A balance that must stay above zero does not keep a refund from being made twice.
func hasRoom(s *candidate.Slice, write *trace.Event) bool {
	if s.Shape == candidate.Bound || write.Resource == s.Act.Resource || !write.Moves() {
		return false
	}
	return !slices.ContainsFunc(write.Where, func(p trace.Predicate) bool {
		_, written := write.Set(p.Column)
		return written && !strings.ContainsAny(p.Op, "<>")
	})
}

func locksRow(e *trace.Event) bool { return e.Kind == trace.Write || e.RowLock >= sqltext.ForShare }

// retestsByClock reports whether a write is limited to a loaded time, which the ORM or the database renews with each write.
func (d *duel) retestsByClock(write *trace.Event) bool {
	return slices.ContainsFunc(write.Where, func(p trace.Predicate) bool {
		origin, copies := p.Value.Copies()
		_, written := write.Set(p.Column)
		loaded := copies && origin.Column == p.Column && origin.Event.Resource == write.Resource
		return loaded && p.Op == "=" && !written && p.Value.IsTime() && d.protects(candidate.Maybe)
	})
}
