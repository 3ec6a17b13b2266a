package confirm

import (
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/store"
	"github.com/racevet/racevet/internal/trace"
)

// duel is two slices that run at once.
type duel struct {
	slices [2]*candidate.Slice
	// apart says that they run in two processes.
	apart bool
	// trusting says that a protection which may apply does. doubted records that there was such a one.
	trusting, doubted bool
	// eager has each transaction take its snapshot as it begins.
	eager bool
	// engine is the one that is being tried.
	engine schema.Engine

	actors [2]*actor
	// relatesByEngine says that some relation between the actors depends on the engine.
	relatesByEngine bool
}

// protects decides whether something that would keep the two apart does.
func (d *duel) protects(a candidate.Answer) bool {
	d.doubted = d.doubted || a == candidate.Maybe
	return a == candidate.Yes || (a == candidate.Maybe && d.trusting)
}

// enginesOf gives the engines on which a slice must be right. Keys and documents behave alike everywhere.
func enginesOf(s *candidate.Slice) (engines schema.Engine) {
	if s.Act.Resource.Store != state.Table || s.Act.IsDocument() {
		return schema.Postgres
	}
	for engine := range schema.AllEngines.Each() {
		if s.Act.Runs(engine) {
			engines |= engine
		}
	}
	return engines
}

// openOn gives the engines on which there is a witness.
func (d *duel) openOn() (open schema.Engine) {
	// Engines differ only in their transactions, so one that knows of none is played on one engine for all.
	var plain struct{ played, open bool }
	for d.engine = range enginesOf(d.slices[0]).Each() {
		actors := d.prepare()
		isPlain := !d.relatesByEngine && !actors[0].UsesTx() && !actors[1].UsesTx()
		isOpen := plain.open
		if !isPlain || !plain.played {
			isOpen = d.witness(actors) != nil
		}
		if isPlain {
			plain.played, plain.open = true, isOpen
		}
		if isOpen {
			open |= d.engine
		}
	}
	return open
}

// prepare gives the two actors, ready to be run on the duel's engine. Two runs of one slice share theirs.
func (d *duel) prepare() [2]*actor {
	actors := [2]*actor{d.actor(0)}
	if actors[1] = actors[0]; d.slices[0] != d.slices[1] {
		actors[1] = d.actor(1)
	}
	return actors
}

// witness finds a run that does damage which neither serial order does, or gives nil.
func (d *duel) witness(actors [2]*actor) *store.Run {
	model := store.Model{Actors: [2]store.Actor{actors[0].Actor, actors[1].Actor}, Engine: d.engine, EagerSnapshot: d.eager}
	model.Twins = actors[0] == actors[1]
	var allowed damage
	for first := range actors {
		run := model.Serial(first)
		if run == nil || (run.Results[first][actors[first].act].Durable == 0) {
			return nil // the path does not go through even alone
		}
		allowed = allowed.with(damageOf(actors, run))
	}
	for run := range model.Orders() {
		if allowed.with(damageOf(actors, run)) != allowed {
			return run
		}
	}
	return nil
}

// locks finds a lock around the first actor's check and act: one that keeps the rival out while its transaction goes on, and one that does not.
func (d *duel) locks() (held, vain *trace.Event) {
	own, rival := d.slices[0], d.slices[1]
	for _, lock := range trace.Spanning(own.Check, own.Act) {
		shared := slices.ContainsFunc(rival.Act.Within, func(other *trace.Event) bool {
			return other.Kind == trace.Lock && d.protects(d.sameLock(0, lock, other))
		})
		switch isStep := slices.ContainsFunc(own.Steps, func(s candidate.Step) bool { return s.Event == lock }); {
		case !isStep:
		case !shared:
			vain = lock
		case own.Act.Tx != nil && own.Act.Resource.Store == state.Table && !lock.Assumed && !lock.Once:
			held = lock
		}
	}
	return held, vain
}
