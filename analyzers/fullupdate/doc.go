// Package fullupdate reports a whole record that is written back to change part of it.
//
// A record is loaded, some fields change, and the loaded values of the others are
// written too. Whatever another path wrote to those in between is undone. What
// counts is that the values were loaded, not the method's name: gorm's Save and
// Updates, bun's NewUpdate without Column, xorm's Update, an UPDATE with every
// column, MongoDB's ReplaceOne and a JSON blob in Redis are all this.
//
// Wrong:
//
//	go func() {
//		var user User
//		db.First(&user, id)
//		user.LastSeen = time.Now()
//		db.Save(&user) // also writes the credits that were loaded
//	}()
//
// Right:
//
//	go func() {
//		db.Model(&User{ID: id}).Update("last_seen", time.Now())
//	}()
//
// A row lock in the same transaction, or a version predicate whose row count is
// tested, also cures it. gorm's Where("version = ?").Save does not: when no row
// matches, it overwrites. A lock cures it only if the rival takes the same one,
// with the same key. In a program with replicas, a mutex does not, and a single
// worker goroutine has its twin for a rival.
//
// The finding names the rival write. It is reported when either side runs in a
// listener, consumer, timer or goroutine, or when the rival is a relative update
// such as n = n - 1. Between two plain request handlers it takes -strict,
// as it does where the code does not show whether a lock or a transaction applies.
//
// Of several rivals it names the one that loses most. It is an error if that is a
// step of a counter, money, a credential or a state, or if slow work lies between
// the load and the write. All callers of one writing statement are one finding.
package fullupdate
