// Package lockowner reports a distributed lock that is not owned.
//
// A lock made from SET NX fails in three ways. Released by a bare DEL, or by GET and
// then DEL, it lets a holder whose lease ran out free the next holder's lock. Taken
// without an expiry, or by SETNX and then EXPIRE, it outlives a crash for ever. And
// a lost SetNX returns false with a nil error, so work that only tests the error
// runs without the lock.
//
// Wrong:
//
//	ok, err := rdb.SetNX(ctx, key, "1", ttl).Result()
//	if err != nil || !ok {
//		return ErrBusy
//	}
//	defer rdb.Del(ctx, key)
//
// Right:
//
//	token := rand.Text()
//	ok, err := rdb.SetNX(ctx, key, token, ttl).Result()
//	if err != nil || !ok {
//		return ErrBusy
//	}
//	defer release.Run(ctx, rdb, []string{key}, token)
//
// where release compares and deletes in one script:
//
//	if redis.call("GET", KEYS[1]) == ARGV[1] then
//		return redis.call("DEL", KEYS[1])
//	end
//	return 0
//
// A key counts as a lock if its holder releases it on success too. Where a package only
// exports the two halves, it takes a random token, or an object that keeps the key.
//
// These are not reported: an idempotency marker; an election that is left to expire; an
// operator's forced unlock; and going on without the lock where a conditional update or
// a row lock picks the winner.
//
// It is an error, unless the lock is a job's and all its work may well be done twice.
package lockowner
