// Package txlock reports a transaction that is not inside its lock.
//
// The lock is meant to make a check and a write take turns. It fails in two ways.
// Released before the commit, it lets the next holder check without seeing the
// write; that breaks on PostgreSQL and MySQL at their defaults. Taken after the
// transaction has read something, it leaves the check with a snapshot from before
// the wait; that breaks under REPEATABLE READ, the default of MySQL and MariaDB.
//
// Wrong:
//
//	return db.Transaction(func(tx *gorm.DB) error {
//		mu.Lock()
//		defer mu.Unlock() // runs before the commit
//		return addIfRoom(tx, guest)
//	})
//
// Right:
//
//	mu.Lock()
//	defer mu.Unlock()
//	return db.Transaction(func(tx *gorm.DB) error {
//		return addIfRoom(tx, guest)
//	})
//
// Where the lock cannot move, do the locked work in a new transaction of its own,
// and compensate if the outer one rolls back. That takes a spare connection, and
// rows that the outer transaction has not written.
//
// A transaction that begins before the lock but has read nothing yet is reported
// as latent: one added read breaks it. Nothing is reported where a row lock, a
// constraint, a conditional write or the isolation level does the lock's work.
//
// The transaction may be opened by a caller or by middleware. The lock must be
// one that keeps the rival out. If its key is each caller's own, or it is a mutex
// in a program with replicas, moving it cures nothing, and checkact reports the
// race. Where it is unclear whether another protection applies, it takes -strict.
//
// Each kind of damage is a finding of its own, with the level that checkact would
// give it. A latent one is a warning.
package txlock
