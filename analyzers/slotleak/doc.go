// Package slotleak reports a reserved slot that is not given back, or is given back twice.
//
// A quota, stock or concurrency counter is taken, a later step fails, and that path
// returns without the release. Each such failure shrinks the capacity for good,
// until nobody is admitted. Two releases on one path grow it instead.
//
// Wrong:
//
//	if left := rdb.Decr(ctx, key).Val(); left < 0 {
//		rdb.Incr(ctx, key)
//		return ErrFull
//	}
//	return store(ctx, booking) // a failure keeps the place
//
// Right:
//
//	left := rdb.Decr(ctx, key).Val()
//	defer func() {
//		if err != nil { // the named result
//			rdb.Incr(context.WithoutCancel(ctx), key)
//		}
//	}()
//	if left < 0 {
//		return ErrFull
//	}
//	return store(ctx, booking)
//
// A slot may be a counter (an atomic, a field under a lock, a Redis key or script, or a
// column), an item of a Redis list or set, or a key taken by SET NX. A release counts
// wherever it is made: in a helper, a script, a closure, a goroutine or a rollback. One
// step fails at a time, so a release that itself fails is no finding.
//
// These are not reported: a gauge that nothing compares with a limit; an index that a
// script never counts; a rate window, which expires or is reset; a count of attempts that
// only a success lowers; a job that a worker pops; and a failure after the slot has
// been put to use, as by a stored booking. Where no code gives a slot back at all, the
// finding is the failed insert of the row that was to use it.
//
// It is an error, unless the slot is a key that expires.
package slotleak
