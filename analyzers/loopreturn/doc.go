// Package loopreturn reports a loop that one element's "nothing to do" ends for all.
//
// A loop does independent work for each database, shard, tenant, provider or
// recipient. A condition about the current one alone then leaves the function
// with a success return, so the rest are skipped and nobody is told. Over a map
// the order is random, and each run skips a different set.
//
// Wrong:
//
//	for _, shard := range shards {
//		rows, err := shard.Pending(ctx)
//		if err != nil {
//			return err
//		}
//		if len(rows) == 0 {
//			return nil // the later shards are never flushed
//		}
//		if err := shard.Flush(ctx, rows); err != nil {
//			return err
//		}
//	}
//
// Right:
//
//	for _, shard := range shards {
//		rows, err := shard.Pending(ctx)
//		if err != nil {
//			return err
//		}
//		if len(rows) == 0 {
//			continue
//		}
//		if err := shard.Flush(ctx, rows); err != nil {
//			return err
//		}
//	}
//
// The condition may be an empty result, a missing entry, a failed type
// assertion, an opt-out, "not yet due", "already sent", a sentinel that says
// "not available", or one element's own error that is logged and dropped.
// Where the return ends an inner loop over one source's pages, the cure is
// break.
//
// A return is reported when the caller cannot tell it from a complete run, the
// current element alone decides it, it skips real work, and nothing shows that
// the order matters. So these are not reported: searches, first-success
// fallbacks, errors that reach the caller or that a helper has answered, failures of a shared sink,
// cancellation, a visitor's or yield's verdict, pipelines whose stages feed each
// other, loops that only check that every element is ready, and loops over a
// channel or a reader. A comparison with a limit may be a cut-off in sorted data,
// and is reported only over a map or the rows of a query that has no ORDER BY.
//
// If stopping is what you mean, break says so, and is never reported.
//
// It is an error, or a warning if it takes a failure to end the loop.
package loopreturn
