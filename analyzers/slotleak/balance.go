package slotleak

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// maxMoves bounds the moves of one counter that are added up.
const maxMoves = 16

// balance gives the runs in which call gives up with a slot still taken, and those with one release too many.
func (s *slot) balance(call *trace.Call) (short, over cond.Cond) {
	t := s.t
	if len(s.moves) > maxMoves {
		return cond.False, cond.False
	}
	held := map[int]cond.Cond{0: cond.True} // for each number of slots, the runs that hold so many
	for _, m := range s.moves {
		when, step := s.allowed(m.Guard, call), -1
		if m.sign == s.take.sign {
			if !call.Contains(m.Event) {
				break // what follows belongs to that take
			}
			when, step = s.taken(m, call), +1
		}
		next := map[int]cond.Cond{}
		for n := -maxMoves; n <= maxMoves; n++ {
			next[n] = t.Or(t.And(held[n], when.Not()), t.And(held[n-step], when))
		}
		held = next
	}
	for n := 1; n <= maxMoves; n++ {
		short, over = t.Or(short, held[n]), t.Or(over, held[-n])
	}
	if slices.ContainsFunc(s.releases, func(m move) bool { return s.sweeps(m, call) }) {
		over = cond.False
		short = t.And(short, s.unswept(call))
	} else if s.accumulates(call) {
		short = s.take.Guard
	}
	short = t.And(short, s.handedOn(call).Not())
	return t.And(short, t.GivesUp(call)), t.And(t.And(over, t.GivesUp(call)), s.taken(s.take, call))
}

// taken holds where a take went through. After INCR the slot is taken even if the caller is then refused,
// but not after a script or a filter that says no, or a rollback. [rolledback]
func (s *slot) taken(take move, call *trace.Call) cond.Cond {
	t := s.t
	taken := t.And(take.Guard, take.Failed.Not())
	if take.Resource.Store == state.Table {
		taken = t.Committed(take.Event)
	}
	if take.Conditional || (take.Atomic && take.form == claim) {
		// A script says yes by those results after which the call can succeed.
		return t.And(taken, t.Agreeing(take.Event, t.And(t.And(taken, s.untried(take)), t.GivesUp(call).Not())))
	}
	if take.Verb == state.Add {
		return taken
	}
	return t.And(taken, take.Missing.Not())
}

// untried holds where a take is not tried again, which a script's "no" would lead to. [retry]
func (s *slot) untried(take move) cond.Cond {
	untried := cond.True
	for _, retry := range s.moves {
		if retry.sign == take.sign && retry.Index > take.Index && trace.Same(retry.Key, take.Key) {
			untried = s.t.And(untried, retry.Guard.Not())
		}
	}
	return untried
}

// allowed holds where a release is made. It may hang on questions that have no say in how call ends, such as whether
// the store is configured, or what kind of error there is. Those are taken to allow it. [helper]
func (s *slot) allowed(release cond.Cond, call *trace.Call) cond.Cond {
	t := s.t
	var decisive []cond.Var
	for _, exit := range call.Exits {
		decisive = slices.Concat(decisive, t.Support(exit.Guard, 0), t.Support(exit.Fails, 0))
	}
	return t.Forgetting(release, func(v cond.Var) bool {
		return t.Atoms[v].Relation != trace.Failure && !slices.Contains(decisive, v)
	})
}

// sweeps reports whether a release stands in a loop of its own, which gives back all that was taken so far. [sweep]
func (s *slot) sweeps(release move, call *trace.Call) bool {
	return release.Repeated(call) && release.Loop != s.take.Loop
}

// unswept holds where no such loop is reached.
func (s *slot) unswept(call *trace.Call) cond.Cond {
	unswept := cond.True
	for _, m := range s.releases {
		if s.sweeps(m, call) {
			unswept = s.t.And(unswept, m.Loop.Guard.Not())
		}
	}
	return unswept
}

// accumulates reports whether the take is in a loop whose earlier rounds hold slots too.
// A loop that asks for the same thing in each round only tries again. [retry]
func (s *slot) accumulates(call *trace.Call) bool {
	take := s.take
	if !take.Repeated(call) || s.borrows(call) {
		return false
	}
	filtersAnew := func(p trace.Predicate) bool { return p.Value.PerRound() }
	return take.Key.PerRound() || (take.Query != nil && slices.ContainsFunc(take.Where, filtersAnew))
}

// releasesTwice finds two releases of one slot in a run where over holds. To delete a key or a member twice does no harm. [guessed]
func (s *slot) releasesTwice(call *trace.Call, over cond.Cond) (first, second *trace.Event) {
	if over == cond.False || (s.take.form != counter && s.take.Verb != state.Take) {
		return nil, nil
	}
	t := s.t
	for i, a := range s.releases {
		for _, b := range s.releases[i+1:] {
			certain := s.take.isAt(a) && s.take.isAt(b) && !t.Guesses(s.take.Event, b.Event)
			if certain && call.Contains(b.Event) && t.WithinOneFailure(t.And(over, t.And(a.Guard, b.Guard))) {
				return a.Event, b.Event
			}
		}
	}
	return nil, nil
}
