// Package confirm decides which candidates are races, by running two actors against the model of their store.
//
// A race is confirmed if some order of the two does damage that neither serial order does. Where the code does not
// show whether a protection applies, as for a lock whose key may or may not be the contested thing's, the protection
// gets the benefit of the doubt. A race that appears only without it is unknown, and is reported under -strict.
package confirm

import (
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/memo"
	"github.com/racevet/racevet/internal/parallel"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/share"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Race is a candidate for which there is a witness.
type Race struct {
	candidate.Pair
	// Rival is the write that gets in between. Most often it is the act itself, in a second run.
	Rival *trace.Event
	// Only is the one engine on which it happens, where the code may run on several.
	Only schema.Engine
	// Lock is one that both actors hold from check to act, but not from the start of the transaction to its end.
	Lock *trace.Event
	// Latent says that it takes one more read, between the start of the transaction and Lock.
	Latent bool
	// Vain is a lock around both that does not keep the rival out: its key is each caller's own, or it is one process's.
	Vain *trace.Event
	// Stale describes a WriteBack, and Lost names the column of it that Rival writes.
	Stale candidate.Stale
	Lost  string
	// Rivals holds a WriteBack's races with each of its rivals, one for each column that is lost. The plainest comes first.
	Rivals []*Race
	// Entries lists the entries from which it happens.
	Entries []*trace.Entry

	// duel shows it, on the engines of open.
	duel duel
	open schema.Engine
}

// Races lists the races on a program's tables and keys, one for each cause and kind of damage. Several rules share the list.
func Races(p *engine.Program) []*Race {
	return engine.Once(p, func(p *engine.Program) []*Race { return newFinder(p).find() })
}

// cause is one check, whatever number of writes it admits and of entries that come to it.
type cause struct {
	check  finding.Pos
	table  string
	damage finding.Damage
	// whole marks a write-back.
	whole bool
	// lock is the place of the lock whose fault the race is. Two callers of one check may each misplace their own.
	lock finding.Pos
}

type finder struct {
	*engine.Program
	replicas bool
	races    []*Race
	causes   map[cause]*Race
	// safe holds the slices that do not race with themselves, by resource.
	safe map[trace.Resource][]*candidate.Slice
	// cuts holds the slices of writes that have served as rivals. It has nil for one that cannot go through.
	cuts memo.Map[*trace.Event, *candidate.Slice]
	// watch, if set, is shown each duel before it is played. It is called from several goroutines.
	watch func(duel)
}

func newFinder(p *engine.Program) *finder {
	f := &finder{Program: p, causes: map[cause]*Race{}, safe: map[trace.Resource][]*candidate.Slice{}}
	f.replicas = p.Config.Replicas == config.ManyReplicas || (p.Config.Replicas == "" && p.LocksAcrossProcesses())
	return f
}

// tried is what has come of the candidates of one trace, each against a second run of itself.
type tried struct {
	races []*Race
	safe  []*candidate.Slice
	// stale holds the write-backs, which need a rival.
	stale []staleSlice
}

// find judges in parallel, and records the races in the order of the traces.
func (f *finder) find() []*Race {
	var all tried
	type kind struct {
		way
		shape candidate.Shape
	}
	known := map[kind]bool{}
	for _, one := range share.MapTraces(f.Index, f.raceTrace) {
		all.races, all.stale = append(all.races, one.races...), append(all.stale, one.stale...)
		for _, s := range one.safe {
			if by := (kind{f.wayOf(s.Check, s.Act), s.Shape}); !known[by] {
				known[by] = true
				all.safe, f.safe[s.Act.Resource] = append(all.safe, s), append(f.safe[s.Act.Resource], s)
			}
		}
	}
	for _, r := range slices.Concat(all.races, parallel.Map(all.safe, f.raceOthers), parallel.Map(all.stale, f.firstLoss)) {
		f.add(r)
	}
	for i, rivals := range parallel.Map(f.races, f.allLosses) {
		f.races[i].Rivals = rivals
	}
	return f.races
}

func (f *finder) raceTrace(t *trace.Trace) (result tried) {
	for act := range t.Each(trace.Write) {
		if candidate.MayEndIn(t, act) && f.Serves(act) && !t.Entry.Elected {
			t.Despite(act, func() { f.raceItself(t, act, &result) })
		}
	}
	return result
}

// raceItself runs each candidate that ends in act against a second run of its entry.
func (f *finder) raceItself(t *trace.Trace, act *trace.Event, result *tried) {
	pairs := candidate.Of(t, act)
	stale, writesBack := candidate.StaleOf(t, act)
	if (len(pairs) == 0 && !writesBack) || f.winsInMemory(t, act) || f.Preempted(t, act) {
		return
	}
	if writesBack {
		if s, ok := candidate.Cut(t, stale.Pair); ok {
			result.stale = append(result.stale, staleSlice{stale, s})
		}
	}
	found := map[finding.Damage]bool{}
	for _, pair := range pairs {
		if found[pair.Shape.Damage()] {
			continue // a nearer check has the blame
		}
		s, ok := candidate.Cut(t, pair)
		if !ok {
			continue
		}
		var r *Race
		if f.replicas || !f.IsLone(act) {
			r = f.judge(s, s)
		}
		if r != nil {
			found[pair.Shape.Damage()], result.races = true, append(result.races, r)
		} else {
			result.safe = append(result.safe, s)
		}
	}
}

// winsInMemory reports whether only the winner of a claim in memory comes to act. With replicas, each process has a winner.
func (f *finder) winsInMemory(t *trace.Trace, act *trace.Event) bool {
	return !f.replicas && t.ElectedInMemory(act)
}

// way is how an entry comes to a write. Of the many that do so in one way, the first stands for all as a rival.
type way struct {
	check, act trace.Statement
	spans      int
	// goroutine is the entry's function, if it runs alone.
	goroutine *flow.Func
}

func (f *finder) wayOf(check, act *trace.Event) way {
	by := way{check: check.Statement(), act: act.Statement(), spans: len(act.Within)}
	if f.IsLone(act) {
		by.goroutine = act.Call.Entry.Func
	}
	return by
}

// maxRivals bounds the entries against which one candidate is run.
const maxRivals = 8

// raceOthers runs a candidate that is safe from itself against its like in other entries: each may run alone, or have a lock of its own.
func (f *finder) raceOthers(s *candidate.Slice) *Race {
	rivals, locks, isLone := 0, trace.Spanning(s.Check, s.Act), !f.replicas && f.IsLone(s.Act)
	for _, rival := range f.safe[s.Act.Resource] {
		alike := rival.Shape == s.Shape && rival.Act.Verb == s.Act.Verb && rival.Column == s.Column && slices.Equal(rival.Key, s.Key)
		ownLocks := len(locks) > 0 && len(trace.Spanning(rival.Check, rival.Act)) > 0 && !slices.ContainsFunc(locks, rival.Act.HoldsLike)
		if !alike || (!ownLocks && !isLone) || share.SameActor(s.Act, rival.Act) {
			continue
		}
		if rivals++; rivals > maxRivals {
			break
		}
		if r := f.judge(s, rival); r != nil {
			return r
		}
	}
	switch {
	case s.Shape == candidate.Revision && (len(locks) > 0 || isLone):
		return f.raceUnchecked(s, func(_ *trace.Event, set trace.Assignment) bool { return set.Sign != 0 })
	case s.LeavesState():
		transition := *s
		transition.Shape = candidate.Revision
		return f.raceUnchecked(&transition, func(rival *trace.Event, set trace.Assignment) bool {
			return s.IsOtherState(set) && !f.Lend(rival, func(t *trace.Trace) bool { return s.LeavesAnother(t, rival) })
		})
	}
	return nil
}

// add records a race, which may be nil.
func (f *finder) add(r *Race) {
	if r == nil {
		return
	}
	key := cause{check: trace.Common(r.Check, r.Act).PosOf(r.Check), damage: r.Shape.Damage(), whole: r.Shape == candidate.WriteBack}
	if r.Check.Call.Middleware && !r.Act.Call.Middleware { // each handler has its own use for what was loaded
		key.check = r.Act.Site()
	}
	if r.Lock != nil {
		key.lock = trace.Common(r.Lock, r.Check, r.Act).Client(r.Act).PosOf(r.Lock)
	}
	if r.Act.Resource.Store == state.Table {
		key.table = r.Act.Resource.Name
	}
	first := f.causes[key]
	switch {
	case first == nil:
		first, f.causes[key], f.races = r, r, append(f.races, r)
	case len(r.Stale.Columns) > len(first.Stale.Columns) && r.Check == first.Check: // of one load's writes, the one that puts most back
		r.Entries = first.Entries
		*first = *r
	}
	if entry := r.Act.Call.Entry; !slices.Contains(first.Entries, entry) {
		first.Entries = append(first.Entries, entry)
	}
}

// judge looks for a witness on each engine that the code may run on. It gives nil if there is none.
func (f *finder) judge(own, rival *candidate.Slice) *Race {
	d := &duel{slices: [2]*candidate.Slice{own, rival}, trusting: true}
	d.apart = f.replicas || own.Act.Call.Entry.Root != rival.Act.Call.Entry.Root
	if f.watch != nil {
		f.watch(*d)
	}
	if (own.Guessed || rival.Guessed) && !f.Config.Strict {
		return nil // what the trace has lost may be the protection
	}
	open := d.openOn()
	if open == 0 && d.doubted && f.Config.Strict {
		d.trusting, d.actors = false, [2]*actor{}
		open = d.openOn()
	}
	r := &Race{Pair: own.Pair, Rival: rival.Act}
	r.Lock, r.Vain = d.locks()
	// A lock that is taken through the transaction cannot come before it, and a write-back has no test for a snapshot to mislead.
	mayBeLate := r.Lock != nil && r.Lock.Tx == nil && own.Shape != candidate.WriteBack
	if open == 0 && mayBeLate {
		d.eager, r.Latent = true, true
		open = d.openOn()
	}
	if open == 0 {
		return nil
	}
	d.actors = [2]*actor{} // each who plays it again makes their own
	r.duel, r.open = *d, open
	if servers := schema.Postgres | schema.MySQL; enginesOf(own)&servers == servers && open&servers != servers {
		r.Only = open & servers
	}
	return r
}
