package confirm

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/share"
	"github.com/racevet/racevet/internal/trace"
)

// staleSlice is a write-back, cut out to be run.
type staleSlice struct {
	candidate.Stale
	slice *candidate.Slice
}

// threat is a write that a write-back may undo.
type threat struct {
	write  *trace.Event
	column string
	rank   int
}

// raceWriters runs a write-back against the writes of its columns, the most plainly lost first.
func (f *finder) raceWriters(s staleSlice) *Race {
	var threats []threat
	for _, write := range f.Accesses(s.Act.Resource) {
		if write.Kind != trace.Write || !f.isRival(s.Stale, write) {
			continue
		}
		best := threat{write: write}
		for _, column := range s.Columns {
			if set, lost := s.Loses(write, column); lost && f.matters(s.Stale, write, set) {
				if rank := plainness(s.Act, column, write, set); rank > best.rank {
					best.column, best.rank = column.Name, rank
				}
			}
		}
		if best.rank > 0 {
			threats = append(threats, best)
		}
	}
	slices.SortStableFunc(threats, func(a, b threat) int { return b.rank - a.rank })
	tried := map[way]bool{}
	for _, t := range threats {
		by := f.wayOf(t.write, t.write)
		if tried[by] {
			continue
		}
		rival := f.cut(t.write)
		if rival == nil {
			continue
		}
		if tried[by] = true; len(tried) > maxRivals {
			break
		}
		if r := f.judge(s.slice, rival); r != nil {
			r.Stale, r.Lost = s.Stale, t.column
			return r
		}
	}
	return nil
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
	// The next tick writes the time again.
	return !set.Value.IsClock() && (s.Act.Async() || (write.Async() && !sameCode))
}

func caller(e *trace.Event) *flow.Func { return cmp.Or(e.Call.Parent, e.Call).Func }

// plainness ranks how plainly a write is lost, so that the clearest rival is named.
func plainness(save *trace.Event, stale trace.Assignment, write *trace.Event, set trace.Assignment) int {
	rank := 1
	for weight, plain := range []bool{write.Pos() != save.Pos(), !set.Value.Dependent(), write.Query == nil || !write.Whole, set.Sign != 0, !stale.Value.Varies()} {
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
