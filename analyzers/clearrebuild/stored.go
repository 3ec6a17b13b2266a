package clearrebuild

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// For a table or a key, the rule stops one actor between two writes and lets another read. It asks:
//
//  1. Does a write remove a whole set of rows, members or keys?
//  2. Does the same actor put that set back, when nothing fails?
//  3. Do the two commit apart?
//  4. Can a reader get in between, and does it believe what it finds?
//
// An exemption's comment names, in brackets, the folder in testdata/clearrebuild that fails without it.

// storedRebuild is a table or a key that is emptied, and refilled in a later step.
type storedRebuild struct {
	emptying, refill *trace.Event
	// sources lists the tables that the rebuild reads.
	sources []trace.Resource
}

// believer is a read that does not fill in what it misses.
type believer struct {
	*trace.Event
	// fallbacks lists the tables that its function goes on to read.
	fallbacks []trace.Resource
}

// inStores finds the tables and keys that a reader can find empty.
func inStores(p *engine.Program) []gap {
	var rebuilds []storedRebuild
	rebuilt := map[trace.Resource]bool{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Write) {
			unknown := e.Resource.Store == state.Table && e.InUnknownTx() // [unknownhandle]
			if !emptiesSet(e) || (unknown && !p.Config.Strict) {
				continue
			}
			if refill := refillOf(t, e); refill != nil {
				sources := tablesRead(t.Events[trace.Common(e, refill).First:refill.Index])
				rebuilds, rebuilt[e.Resource] = append(rebuilds, storedRebuild{e, refill, sources}), true
			}
		}
	}
	believers := map[trace.Resource][]believer{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Read) {
			if rebuilt[e.Resource] && !readsThrough(t, e) {
				believers[e.Resource] = append(believers[e.Resource], believer{e, fallbacksOf(t, e)})
			}
		}
	}
	var gaps []gap
	for _, r := range rebuilds {
		readers := believers[r.emptying.Resource]
		if i := slices.IndexFunc(readers, func(reader believer) bool { return r.misleads(reader) && r.isOpenTo(p, reader.Event) }); i >= 0 {
			gaps = append(gaps, gap{r.emptying, r.refill, readers[i].Event})
		}
	}
	return gaps
}

// emptiesSet reports whether e deletes a key, a table's rows, or all the rows of one owner.
// A delete by age [filtered] or by a unique key [uniquekey] removes no set that is then put back.
func emptiesSet(e *trace.Event) bool {
	switch {
	case e.Verb != state.Delete || e.Resource.Store == state.Memory:
		return false
	case e.Resource.Store == state.Keys:
		return e.Part == nil && !e.Atomic && e.Resource.Name != trace.AnyKey // a field is no set [onefield]; a script is one step [inscript]
	case e.Partial || slices.ContainsFunc(e.Where, func(p trace.Predicate) bool { return p.Op != "=" }):
		return false
	}
	return e.Schema == nil || !slices.ContainsFunc(e.Schema.Keys, func(key schema.Key) bool {
		return !slices.ContainsFunc(key.Columns, func(column string) bool { return !e.Filters(schema.Canon(column)) })
	})
}

// refillOf finds the last write by which one function puts back what it has emptied, unless readers see both at once.
func refillOf(t *trace.Trace, emptying *trace.Event) (refill *trace.Event) {
	for _, e := range t.After(emptying) {
		// What a goroutine adds is its own work. [laterjob]
		// What only a failure leads to is a repair, such as dropping an entry that cannot be decoded. [repair]
		if e.Kind != trace.Write || e.Actor != emptying.Actor || t.Succeeding(t.And(e.Guard, emptying.Guard)) == cond.False {
			continue
		}
		if e.Verb == state.Rename {
			return nil // the key is a draft, which is swapped in [rename]
		}
		isPastSetUp := emptying.InOnce() && !e.InOnce() // a lazy set-up ends with its Once [lazysetup]
		if !putsBack(emptying, e) || warmsUp(t, emptying, e) || isPastSetUp {
			continue
		}
		if emptying.Tx != nil && (e.Tx == emptying.Tx || e.Holds(emptying.Tx)) {
			return nil
		}
		if refill == nil || trace.Common(emptying, e) == trace.Common(emptying, refill) {
			refill = e
		}
	}
	return refill
}

// warmsUp reports whether a key is looked up again after it is deleted, and set because that misses.
// Any reader can do the same. [warmup]
func warmsUp(t *trace.Trace, emptying, fill *trace.Event) bool {
	isLookUp := func(e *trace.Event) bool {
		return e.Kind == trace.Read && e.Index > emptying.Index && trace.SameKey(e, fill)
	}
	return fill.Resource.Store == state.Keys && fill.Verb == state.Set && slices.ContainsFunc(t.Before(fill), isLookUp)
}

// putsBack reports whether a write adds to the very set that was emptied.
func putsBack(emptying, e *trace.Event) bool {
	if emptying.Resource.Store == state.Keys {
		return putsBackKey(emptying, e)
	}
	call := trace.Common(emptying, e)
	sameOwner := func(p trace.Predicate) bool {
		set, ok := e.Set(p.Column)
		// Rows that come in a list are taken to be the owner's, unless the owner is a constant or one of many. [otherowner]
		_, constant := p.Value.Constant()
		presumed := !constant && !emptying.Repeated(call) && !trace.Differ(set.Value, p.Value)
		return ok && (presumed || trace.Same(set.Value, p.Value))
	}
	// To replace an owner's one row, such as a user's reset token, is not to rebuild a set. [onerow]
	bulk := e.Many || (e.Loop != nil && e.Loop != emptying.Loop && e.Loop.Call.Depth >= call.Depth)
	if e.Verb != state.Insert || (len(emptying.Where) > 0 && !bulk) {
		return false
	}
	return !slices.ContainsFunc(emptying.Where, func(p trace.Predicate) bool { return !sameOwner(p) })
}

func putsBackKey(emptying, e *trace.Event) bool {
	switch {
	case e.Verb == state.Insert || (e.Verb == state.Set && e.Part != nil):
		return trace.SameKey(emptying, e)
	case e.Verb != state.Set || e.Value.IsZero(): // a missing counter reads as zero too [onerow]
		return false
	}
	return trace.Same(emptying.Key, e.Key) || (isListed(emptying) && e.Loop != nil)
}

// isListed reports whether a key comes from a listing of the keys like it, by SCAN or KEYS.
func isListed(e *trace.Event) bool {
	return slices.ContainsFunc(e.Key.Origins(), func(o trace.Origin) bool { return o.Event.Resource == e.Resource })
}

// readsThrough reports whether the reader of a key fills in what it misses, and so does not believe the miss. [readthrough]
func readsThrough(t *trace.Trace, read *trace.Event) bool {
	return read.Resource.Store == state.Keys && slices.ContainsFunc(t.After(read), func(fill *trace.Event) bool {
		fills := fill.Verb == state.Set || fill.Verb == state.Claim || fill.Verb == state.Insert
		return fills && slices.ContainsFunc(t.Before(fill), func(e *trace.Event) bool { return e.Index >= read.Index && t.Decides(e, fill) })
	})
}

func tablesRead(events []*trace.Event) (tables []trace.Resource) {
	for _, e := range events {
		if e.Kind == trace.Read && e.Resource.Store == state.Table {
			tables = append(tables, e.Resource)
		}
	}
	return tables
}

// fallbacksOf lists the tables that are read after a key, by the function that asks for it.
func fallbacksOf(t *trace.Trace, read *trace.Event) []trace.Resource {
	if read.Resource.Store != state.Keys {
		return nil
	}
	isFar := func(e *trace.Event) bool { return trace.Common(read, e).Distance(read) > 1 }
	return tablesRead(slices.DeleteFunc(slices.Clone(t.Following(read)), isFar))
}

// misleads reports whether a reader has nothing but the copy to go by. One that can ask its source does so on a miss. [fallback]
func (r storedRebuild) misleads(reader believer) bool {
	return !slices.ContainsFunc(reader.fallbacks, func(table trace.Resource) bool { return slices.Contains(r.sources, table) })
}

// isOpenTo reports whether another actor's read can fall between the two writes.
func (r storedRebuild) isOpenTo(p *engine.Program, reader *trace.Event) bool {
	rebuilder := trace.Common(r.emptying, r.refill).Func
	for call := range reader.Calls() {
		if call.Func == rebuilder {
			return false // it is a step of the rebuild [ownread]
		}
	}
	// A table is filled before the program serves [seeding]. A key is refilled by each replica that starts, while others serve.
	concurrent := p.Serves(r.emptying) || (r.emptying.Resource.Store == state.Keys && !r.emptying.Call.Entry.OneOff)
	// The reader must serve too [setupreader], and lack the rebuilder's lock [storedlock].
	return concurrent && p.Serves(reader) && !slices.ContainsFunc(trace.Spanning(r.emptying, r.refill), reader.HoldsLike)
}
