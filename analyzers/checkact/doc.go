// Package checkact reports a check and an act with nothing that holds both.
//
// A read decides a branch or feeds a value, the write changes what was read, and
// no lock, row lock, constraint or conditional write spans the two. Two requests
// or replicas then both pass: a class is oversold, a row is stored twice, a code
// is redeemed twice, an increment is lost. A transaction at the default isolation
// level is no cure.
//
// Wrong:
//
//	var taken int
//	tx.QueryRow(`SELECT count(*) FROM seats WHERE show_id = $1`, show).Scan(&taken)
//	if taken >= capacity {
//		return ErrSoldOut
//	}
//	tx.Exec(`INSERT INTO seats (show_id, guest) VALUES ($1, $2)`, show, guest)
//
// Right:
//
//	tx.Exec(`SELECT 1 FROM shows WHERE id = $1 FOR UPDATE`, show)
//	var taken int
//	tx.QueryRow(`SELECT count(*) FROM seats WHERE show_id = $1`, show).Scan(&taken)
//	if taken >= capacity {
//		return ErrSoldOut
//	}
//	tx.Exec(`INSERT INTO seats (show_id, guest) VALUES ($1, $2)`, show, guest)
//
// Other cures in SQL: a unique key or a CHECK; an UPDATE whose WHERE repeats the
// test and whose row count is tested; an advisory lock; SERIALIZABLE. In Redis: a
// script, SET NX, GETDEL, WATCH with MULTI, or the tested result of INCR or DEL.
// In memory: one lock around both, LoadOrStore, or CompareAndSwap.
//
// These only look like cures, and are reported: FOR UPDATE outside a transaction
// or on a row that is absent, gorm v2's Set("gorm:query_option", ...), MULTI
// without WATCH, a mutex made for each request, and INSERT ... SELECT with a count.
//
// These are not reported: cache fills, flags whose branch does nothing else,
// a look-up that only chooses a 404, and code that runs only at start-up.
package checkact
