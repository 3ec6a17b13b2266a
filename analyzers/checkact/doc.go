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
// The same fault has many shapes:
//
//   - a limit: a count, a ledger's sum, the last row that must stay, used < quota
//     within one row, or a cap that is kept by deleting the oldest row
//   - an absence: a look-up or an update of no row before an insert, or a loop over
//     loaded rows that seeks an overlap or the first free value
//   - a claim: a code that is consumed, a token that is rotated, a job that is
//     leased, or a change of state that a chain of ifs or a table allows
//   - an amount that is taken with no test: a balance that is paid out and set to
//     zero, or lowered by min(balance, price)
//   - a value that is computed from the one read, or the next number
//
// On tables and keys, two callers are run against a model of the store, and a
// protection counts only if it stops one of them. A write behind two checks, such
// as "not yet booked" and "not full", is reported for each kind of damage left.
//
// Other cures in SQL: a unique key on any table that the transaction writes; a
// CHECK; an UPDATE whose WHERE repeats the test and whose row count is tested; an
// advisory lock; SERIALIZABLE. In Redis: a script, SET NX, GETDEL, WATCH with
// MULTI, or the tested result of INCR or DEL. In memory: one lock around both,
// LoadOrStore, or CompareAndSwap.
//
// These only look like cures, and are reported:
//
//   - a lock keyed by something else than what is contested, such as the guest
//   - two paths under two locks, or a mutex made for each request
//   - a lock that a relative write of the same column does not take
//   - a unique key on only one arm of the check's OR, or a conditional write that
//     only some rows reach
//   - a mutex, or a single worker goroutine, in a program with replicas
//   - FOR UPDATE outside a transaction or on a row that is absent, and gorm v2's
//     Set("gorm:query_option", ...)
//   - a session lock or a BEGIN sent through a pool, whose connections are shared
//   - on PostgreSQL, a check in a subquery that locks nothing: INSERT ... SELECT
//     with a count or NOT EXISTS, and UPDATE ... WHERE id = (SELECT ...)
//   - MULTI without WATCH, and WATCH without the key
//
// A program has replicas if it takes a distributed lock, unless the setting
// "replicas" says one or many.
//
// It takes -strict where the code does not show whether a protection applies: a
// lock's key may follow from what is contested, a handle may be a transaction, or
// the table's migrations could not be read.
//
// These are not reported: cache fills, flags whose branch does nothing else,
// a look-up that only chooses a 404, a race within one call of a third party's
// package, and code that runs only at start-up or in a one-off command.
//
// It is an error if a stored limit is broken, a login or a link between two rows is
// stored twice, something is granted twice, or a count or a merged value loses a
// change. It is a warning if both callers write the same, a named thing gets a
// twin, or only a toggle or a position is at stake. In memory, it is an error if
// the gap waits for something, or guards money, stock or a credential.
package checkact
