package harm

import (
	"slices"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// OfSplit ranks two writes that commit apart. What a failed delete leaves, a retry removes, and nothing shows it meanwhile.
func OfSplit(first, second *trace.Event) finding.Level {
	deletes := first.Verb == state.Delete && second.Verb == state.Delete
	return errorIf(!deletes && !statistics.names(second.Label))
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
