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
// The counter may be an atomic, a field under a lock, a Redis key or script, or a
// column. One that nothing ever moves back is a rate window or a sequence, and is
// not reported; nor is a slot that passes to a goroutine which releases it.
package slotleak
