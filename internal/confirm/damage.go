package confirm

import (
	"github.com/racevet/racevet/internal/store"
)

// damage is what a run has done that only one of the actors should have.
type damage struct {
	bothActed, bothWon, overwritten bool
	// bothSpent has a bit for each effect that both have had. An effect that a loser has too must not hide one that it does not.
	bothSpent uint64
}

func (d damage) with(other damage) damage {
	return damage{d.bothActed || other.bothActed, d.bothWon || other.bothWon, d.overwritten || other.overwritten, d.bothSpent | other.bothSpent}
}

func damageOf(actors [2]*actor, run *store.Run) damage {
	a, b := actors[0].outcome(run.Results[0], actors[1]), actors[1].outcome(run.Results[1], actors[0])
	pair := actors[0].Pair
	switch {
	case actors[1].Check == nil: // the rival only writes
		return damage{overwritten: a.stale && b.durable != 0 && a.durable > b.durable}
	case pair.Blind:
		return damage{overwritten: a.writesBlind() && b.writesBlind()}
	}
	done := damage{bothActed: pair.Counts && a.stands(b) && b.stands(a), bothWon: pair.Told && a.won && b.won}
	if actors[0].Act == actors[1].Act {
		done.bothSpent = a.spent & b.spent
	} else if b.spent != 0 {
		done.bothSpent = a.spent
	}
	return done
}

// writesBlind reports whether an actor has done its act, as far as it knows, without having seen the rival's.
func (o outcome) writesBlind() bool { return o.stale && (o.durable != 0 || o.dropped) }

// stands reports whether an actor's act is committed, and its rival has not taken it away.
func (o outcome) stands(rival outcome) bool { return o.durable != 0 && !rival.replaced }
