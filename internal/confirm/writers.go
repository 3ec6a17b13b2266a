package confirm

import (
	"cmp"
	"iter"
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/share"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// staleSlice is a write-back, cut out to be run.
type staleSlice struct {
	candidate.Stale
	slice *candidate.Slice
}

// threat is a write that a write-back may undo.
type threat struct {
	write *trace.Event
	// columns lists what it would lose, the plainest first, and rank says how plain that one is.
	columns []string
	rank    int
}

// firstLoss gives a write-back's plainest race, or nil.
func (f *finder) firstLoss(s staleSlice) *Race {
	for r := range f.raceWriters(s) {
		return r
	}
	return nil
}

// allLosses gives the Rivals of a race.
func (f *finder) allLosses(r *Race) []*Race {
	if r.Shape != candidate.WriteBack {
		return nil
	}
	return slices.Collect(f.raceWriters(staleSlice{r.Stale, r.Slice()}))
}

// raceWriters runs a write-back against the writes of its columns, and yields a race for each column that one loses.
func (f *finder) raceWriters(s staleSlice) iter.Seq[*Race] {
	return func(yield func(*Race) bool) {
		tried := map[way]bool{}
		for _, t := range f.threats(s.Stale) {
			by := f.wayOf(t.write, t.write)
			if tried[by] || f.cut(t.write) == nil {
				continue
			}
			if tried[by] = true; len(tried) > maxRivals {
				return
			}
			r := f.judge(s.slice, f.cut(t.write))
			for i := 0; r != nil && i < len(t.columns); i++ {
				loss := *r
				if loss.Stale, loss.Lost = s.Stale, t.columns[i]; !yield(&loss) {
					return
				}
			}
		}
	}
}

// raceUnchecked runs a candidate that is safe from its like against other writes of its column, whose change it would erase.
// A relative write takes no lock, as it needs none. An order that expires meets its payment.
func (f *finder) raceUnchecked(s *candidate.Slice, isLost func(*trace.Event, trace.Assignment) bool) *Race {
	tried := map[way]bool{}
	for _, write := range f.Accesses(s.Act.Resource) {
		if write.Kind != trace.Write || write.Query == nil || !f.isRival(candidate.Stale{Pair: s.Pair}, write) {
			continue
		}
		by := f.wayOf(write, write)
		if set, written := write.Set(schema.Canon(s.Column)); !written || write.Verb != state.Set || !isLost(write, set) {
			continue
		}
		if tried[by] || len(tried) >= maxRivals || f.cut(write) == nil {
			continue
		}
		tried[by] = true
		if r := f.judge(s, f.cut(write)); r != nil {
			return r
		}
	}
	return nil
}

// threats lists the writes that a write-back may undo, the most plainly lost first.
func (f *finder) threats(s candidate.Stale) (threats []threat) {
	for _, write := range f.Accesses(s.Act.Resource) {
		if write.Kind != trace.Write || !f.isRival(s, write) {
			continue
		}
		t := threat{write: write}
		for _, column := range s.Columns {
			if set, lost := s.Loses(write, column); lost && f.matters(s, write, set) {
				at := len(t.columns)
				if rank := plainness(s.Act, column, write, set); rank > t.rank {
					at, t.rank = 0, rank
				}
				t.columns = slices.Insert(t.columns, at, column.Name)
			}
		}
		if t.rank > 0 {
			threats = append(threats, t)
		}
	}
	slices.SortStableFunc(threats, func(a, b threat) int { return b.rank - a.rank })
	return threats
}

// isRival reports whether a write can come between a load and its write-back.
func (f *finder) isRival(s candidate.Stale, write *trace.Event) bool {
	save := s.Act
	switch {
	case !f.Serves(write) || !s.CanMeet(write):
		return false
	case slices.ContainsFunc(trace.Spanning(s.Check, save), func(lock *trace.Event) bool { return isWatched(lock, save) }):
		return false // any write fails the MULTI, whatever its writer holds
	case write.Call.Entry.Borrows() && write.Query != nil && write.Whole:
		return false // its record came from another trace, which shows what was changed in it
	case write != save && write.Call.Entry == save.Call.Entry && write.Actor == save.Actor && trace.Common(s.Check, save).Contains(write):
		return false // a step of the same work
	}
	return f.replicas || !f.IsLone(save) || !share.SameActor(save, write)
}

// matters reports whether a lost write is reported. Between two plain handlers, the later save often wins on purpose.
func (f *finder) matters(s candidate.Stale, write *trace.Event, set trace.Assignment) bool {
	sameCode := write.Query != nil && write.Whole && write.Pos() == s.Act.Pos() && caller(write) == caller(s.Act)
	if f.Config.Strict || set.Sign != 0 {
		return true
	}
	_, _, isDeadline := set.Value.Sum()
	heals := set.Value.IsClock() && !isDeadline // the next tick writes the time again
	return !heals && (s.Act.Async() || (write.Async() && !sameCode))
}

func caller(e *trace.Event) *flow.Func { return cmp.Or(e.Call.Parent, e.Call).Func }

// plainness ranks how plainly a write is lost, so that the clearest rival is named. Above all, that is one which is seen to run.
func plainness(save *trace.Event, stale trace.Assignment, write *trace.Event, set trace.Assignment) int {
	entry := write.Call.Entry
	marks := []bool{ // from the least to the most telling
		write.Pos() != save.Pos(), !set.Value.Dependent(), write.Query == nil || !write.Whole, set.Sign != 0, !stale.Value.Varies(),
		!entry.Inferred && entry.Kind != trace.Exported,
	}
	rank := 1
	for weight, plain := range marks {
		if plain {
			rank += 1 << weight
		}
	}
	return rank
}

// cut gives the slice of a write that depends on no check, or nil.
func (f *finder) cut(write *trace.Event) *candidate.Slice {
	return f.cuts.Get(write, func() (s *candidate.Slice) {
		f.Lend(write, func(t *trace.Trace) bool {
			t.Despite(write, func() {
				if cut, ok := candidate.Cut(t, candidate.Pair{Act: write, Shape: candidate.WriteBack}); ok && !f.Preempted(t, write) {
					s = cut
				}
			})
			return true
		})
		return s
	})
}
