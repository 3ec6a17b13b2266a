package lockowner

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// lock is one attempt to take a distributed lock, with the ways in which its holder gives it up.
type lock struct {
	t        *trace.Trace
	acquire  *trace.Event
	releases []*trace.Event
}

// lockAt gives the lock that e tries to take, or nil.
func lockAt(p *engine.Program, t *trace.Trace, e *trace.Event) *lock {
	if e.Resource.Store != state.Keys || e.InProcess {
		return nil // a cache of one process holds no distributed lock [inprocess]
	}
	l := &lock{t: t, acquire: e}
	switch {
	case e.Kind == trace.Lock && e.Distributed && !e.Claimed:
		l.releases = e.Ends
	case e.Verb == state.Claim:
		l.releases = l.deletes()
		if len(l.releases) == 0 {
			l.releases = l.otherHalf(p)
		} else if !slices.ContainsFunc(l.releases, l.followsSuccess) {
			return nil // a marker, which is kept once the work is done [marker]
		}
	}
	if len(l.releases) == 0 {
		return nil // an election, a default value or a lasting claim [notlocks]
	}
	return l
}

// won holds where the attempt gets the lock.
func (l *lock) won() cond.Cond {
	return l.t.And(l.acquire.Guard, l.t.Or(l.acquire.Missing, l.acquire.Failed).Not())
}

// deletes lists the deletes of a claimed key that its winner can come to. [loserdeletes] [otherkey]
func (l *lock) deletes() []*trace.Event {
	return slices.DeleteFunc(l.t.After(l.acquire), func(e *trace.Event) bool {
		return e.Verb != state.Delete || !trace.SameKey(l.acquire, e) || !l.t.Meet(e.Guard, l.won())
	})
}

// followsSuccess reports whether a holder makes a release when all has gone well, which is what makes the key a lock.
func (l *lock) followsSuccess(release *trace.Event) bool {
	t := l.t
	return t.Meet(t.Succeeding(t.And(release.Guard, l.won())), t.Succeeding(t.Fails(trace.Common(l.acquire, release))).Not())
}

// otherHalf lists the releases where a package offers to take and to delete one key, and leaves it to importers to call both.
// With no holder in sight, it takes a token or a handle to tell a lock from a marker or a cache. [halves]
func (l *lock) otherHalf(p *engine.Program) []*trace.Event {
	claim := l.acquire
	isLock := l.hasToken() || l.hasHandle() || (p.Config.Strict && !claim.Forever)
	if claim.Call.Entry.Kind != trace.Exported || !isLock {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Accesses(claim.Resource)), func(e *trace.Event) bool {
		offered := e.Call.Entry.Kind == trace.Exported && trace.Outermost(e).Func.Package() == trace.Outermost(claim).Func.Package()
		return e.Verb != state.Delete || !offered || l.overrides(p, e)
	})
}

// hasToken reports whether the claim stores a value that no other actor has.
func (l *lock) hasToken() bool {
	return l.acquire.Value != nil && l.acquire.Value.Source&trace.FromChance != 0
}

// hasHandle reports whether an object keeps the key, and so stands for one lock.
func (l *lock) hasHandle() bool { return strings.HasPrefix(l.acquire.Resource.Name, "{") }

// overrides reports whether a bare delete is offered beside one that compares, as a way to break the lock. [halves]
func (l *lock) overrides(p *engine.Program, release *trace.Event) bool {
	return !release.Conditional && slices.ContainsFunc(p.Accesses(release.Resource), func(e *trace.Event) bool {
		return e.Verb == state.Delete && e.Conditional
	})
}
