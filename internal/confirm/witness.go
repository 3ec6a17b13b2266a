package confirm

import (
	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/store"
)

// Move is one step of one actor in a witness.
type Move struct {
	candidate.Step
	// Of is the slice that the actor runs, and IsRival tells it from the one that the race is about.
	Of      *candidate.Slice
	IsRival bool
	// Missed says that a write matches nothing, and Failed that the store gives an error.
	Missed, Failed bool
}

// Witness is the order of steps that does the damage, on the first engine where there is one.
func (r *Race) Witness() (moves []Move) {
	d := r.duel
	for d.engine = range r.open.Each() {
		break
	}
	run := d.witness(d.prepare())
	for _, turn := range run.Schedule {
		if turn.Op != implied {
			moves = append(moves, moveOf(d.slices[turn.Actor], turn, run.Results[turn.Actor][turn.Op]))
		}
	}
	return moves
}

func moveOf(s *candidate.Slice, turn store.Turn, result store.Result) Move {
	return Move{Step: s.Steps[turn.Op-1], Of: s, IsRival: turn.Actor == 1, Missed: result.Missed, Failed: result.Failed}
}

// Slice is what the race's own actor runs.
func (r *Race) Slice() *candidate.Slice { return r.duel.slices[0] }

// RivalSlice is what the other actor runs. Most often it is Slice.
func (r *Race) RivalSlice() *candidate.Slice { return r.duel.slices[1] }

// RivalOnlyWrites reports whether the rival makes no check of its own, as a relative write need not.
func (r *Race) RivalOnlyWrites() bool { return r.RivalSlice().Check == nil }

// Apart reports whether the two actors may run in two processes, so that no mutex can part them.
func (r *Race) Apart() bool { return r.duel.apart }
