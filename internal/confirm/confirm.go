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
	// Entries names the entries from which it happens.
	Entries []string
}

// Races lists the races on a program's tables and keys, one for each cause and kind of damage. Several rules share the list.
func Races(p *engine.Program) []*Race { return engine.Once(p, find) }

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
	safe  map[trace.Resource][]*candidate.Slice
	known map[way]bool
	// stale holds the write-backs, which need a rival.
	stale []staleSlice
	// cuts holds the slices of writes that have served as rivals. It has nil for one that cannot go through.
	cuts map[*trace.Event]*candidate.Slice
}

func find(p *engine.Program) []*Race {
	f := &finder{Program: p, causes: map[cause]*Race{}, safe: map[trace.Resource][]*candidate.Slice{}, cuts: map[*trace.Event]*candidate.Slice{}}
	f.replicas = p.Config.Replicas == config.ManyReplicas || (p.Config.Replicas == "" && p.LocksAcrossProcesses())
	f.known = map[way]bool{}
	var safe []*candidate.Slice
	for t := range p.Traces() {
		for act := range t.Each(trace.Write) {
			if act.Resource.Store != state.Memory && p.Serves(act) {
				t.Despite(act, func() { safe = append(safe, f.raceItself(t, act)...) })
			}
		}
	}
	for _, s := range safe {
		f.raceOthers(s)
	}
	for _, s := range f.stale {
		f.raceWriters(s)
	}
	return f.races
}

// raceItself runs each candidate that ends in act against a second run of its entry. It returns those that are safe from that.
func (f *finder) raceItself(t *trace.Trace, act *trace.Event) (safe []*candidate.Slice) {
	pairs := candidate.Of(t, act)
	stale, writesBack := candidate.StaleOf(t, act)
	if (len(pairs) == 0 && !writesBack) || t.Entry.Elected || (!f.replicas && t.ElectedInMemory(act)) || f.Preempted(t, act) {
		return nil
	}
	if writesBack {
		if s, ok := candidate.Cut(t, stale.Pair); ok {
			f.stale = append(f.stale, staleSlice{stale, s})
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
		if (f.replicas || !f.IsLone(act)) && f.add(f.judge(s, s)) {
			found[pair.Shape.Damage()] = true
			continue
		}
		if by := f.wayOf(pair.Check, act); !f.known[by] {
			f.known[by] = true
			safe, f.safe[act.Resource] = append(safe, s), append(f.safe[act.Resource], s)
		}
	}
	return safe
}

// way is how an entry comes to a write. Of the many that do so in one way, the first stands for all as a rival.
type way struct {
	check, act *flow.Instr
	caller     *flow.Func
	spans      int
	// goroutine is the entry's function, if it runs alone.
	goroutine *flow.Func
}

func (f *finder) wayOf(check, act *trace.Event) way {
	by := way{check: check.Instr, act: act.Instr, caller: caller(act), spans: len(act.Within)}
	if f.IsLone(act) {
		by.goroutine = act.Call.Entry.Func
	}
	return by
}

// maxRivals bounds the entries against which one candidate is run.
const maxRivals = 8

// raceOthers runs a candidate that is safe from itself against its like in other entries: each may run alone, or have a lock of its own.
func (f *finder) raceOthers(s *candidate.Slice) {
	tried, locks, isLone := 0, trace.Spanning(s.Check, s.Act), !f.replicas && f.IsLone(s.Act)
	for _, rival := range f.safe[s.Act.Resource] {
		alike := rival.Shape == s.Shape && rival.Act.Verb == s.Act.Verb && rival.Column == s.Column && slices.Equal(rival.Key, s.Key)
		ownLocks := len(locks) > 0 && len(trace.Spanning(rival.Check, rival.Act)) > 0 && !slices.ContainsFunc(locks, rival.Act.HoldsLike)
		if !alike || (!ownLocks && !isLone) || share.SameActor(s.Act, rival.Act) {
			continue
		}
		if tried++; tried > maxRivals || f.add(f.judge(s, rival)) {
			return
		}
	}
}

// add records a race, which may be nil, and reports whether there is one.
func (f *finder) add(r *Race) bool {
	if r == nil {
		return false
	}
	key := cause{check: trace.Common(r.Check, r.Act).PosOf(r.Check), damage: r.Shape.Damage(), whole: r.Shape == candidate.WriteBack}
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
	if name := r.Act.Call.Entry.Name; !slices.Contains(first.Entries, name) {
		first.Entries = append(first.Entries, name)
	}
	return true
}

// judge looks for a witness on each engine that the code may run on. It gives nil if there is none.
func (f *finder) judge(own, rival *candidate.Slice) *Race {
	d := &duel{slices: [2]*candidate.Slice{own, rival}, trusting: true}
	d.apart = f.replicas || own.Act.Call.Entry.Root != rival.Act.Call.Entry.Root
	if (own.Guessed || rival.Guessed) && !f.Config.Strict {
		return nil
	}
	open := d.openOn()
	if open == 0 && d.doubted && f.Config.Strict {
		d.trusting = false
		open = d.openOn()
	}
	r := &Race{Pair: own.Pair, Rival: rival.Act}
	r.Lock, r.Vain = d.locks()
	if open == 0 && r.Lock != nil && r.Lock.Tx == nil && own.Shape != candidate.WriteBack {
		d.eager, r.Latent = true, true
		open = d.openOn()
	}
	if open == 0 {
		return nil
	}
	if servers := schema.Postgres | schema.MySQL; enginesOf(own)&servers == servers && open&servers != servers {
		r.Only = open & servers
	}
	return r
}
