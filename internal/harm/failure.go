package harm

import (
	"slices"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// OfSplit ranks two writes that commit apart. Most halves are litter that nothing shows, and a retry makes or removes the whole.
// It cannot where the first write has moved an amount or a state, or has taken a unique name.
func OfSplit(first, second *trace.Event) finding.Level {
	blocksRetry := first.Verb == state.Set || first.Moves() || (first.Verb == state.Insert && takesName(first))
	return errorIf((blocksRetry || valuables.names(first.Label, second.Label)) && !statistics.names(second.Label))
}

// takesName reports whether an insert gives a unique key values that its caller would bring again.
func takesName(insert *trace.Event) bool {
	isRepeatable := func(column string) bool {
		set, written := insert.Set(schema.Canon(column))
		return written && !set.Value.IsFresh()
	}
	return insert.Schema != nil && slices.ContainsFunc(insert.Schema.Keys, func(key schema.Key) bool {
		return !key.Primary && slices.ContainsFunc(key.Columns, isRepeatable)
	})
}

// OfStray ranks a write that survives the rollback of its transaction.
func OfStray(write *trace.Event) finding.Level { return errorIf(!statistics.names(write.Label)) }

// OfLeak ranks a slot that is not given back. One that is a key with an expiry comes back by itself.
func OfLeak(take *trace.Event) finding.Level {
	return errorIf(take.Verb != state.Claim || take.Forever)
}

// OfSharedLock ranks a lock that two can hold at once. It is a warning where all the work under it may well be done twice.
func OfSharedLock(t *trace.Trace, acquire *trace.Event) finding.Level {
	writes := slices.ContainsFunc(t.Following(acquire), func(e *trace.Event) bool {
		changes := e.Kind == trace.Write && e.Resource.Store == state.Table
		return (changes || e.Lasts()) && t.Together(acquire, e)
	})
	return errorIf(writes || valuables.names(acquire.Label) || !acquire.Async())
}

// OfWrongValue ranks a value in which a reader trusts while it is half built or stale.
func OfWrongValue(subject string) finding.Level { return errorIf(!statistics.names(subject)) }

// OfSkippedWork ranks a loop that ends early. After a failure it does so seldom, and the next run makes up for it.
func OfSkippedWork(afterFailure bool) finding.Level { return errorIf(!afterFailure) }
