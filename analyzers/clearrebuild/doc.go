// Package clearrebuild reports a shared cache that is cleared, then refilled, in the open.
//
// Between the clear and the last write, other goroutines or replicas find the cache
// empty or partial, and take the miss for the truth: a user is refused, a route
// gives 404, a blocked address gets mail. The cache may be memory, Redis or a table.
//
// Wrong:
//
//	rdb.Del(ctx, "blocked")
//	for _, address := range addresses {
//		rdb.SAdd(ctx, "blocked", address)
//	}
//
// Right:
//
//	rdb.TxPipelined(ctx, func(p redis.Pipeliner) error {
//		p.Del(ctx, "blocked")
//		for _, address := range addresses {
//			p.SAdd(ctx, "blocked", address)
//		}
//		return nil
//	})
//
// Any way to build aside and swap will do: one assignment, one transaction, RENAME.
// So will a lock that the readers take too. A plain pipeline is not atomic, and a
// lock that only the rebuilders take does not help the readers. Setting a map or a
// slice to nil before its successor is loaded is the same fault.
//
// In Redis, the keys that SCAN or KEYS lists count as one cache. In a table, so do the
// rows of one owner, if several are put back.
//
// A cache whose readers recompute what they miss is not reported. A delete whose
// handle may or may not be a transaction is reported only under -strict.
package clearrebuild
