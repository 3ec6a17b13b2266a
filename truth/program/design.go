// Package program generates small services that check something in a store and then write, with or without a protection.
//
// A [Design] is a choice along each axis, and [New] turns it into source code and the trials that put it to the test.
// The generator does not know which designs race. Only the servers say that.
//
// Every service takes an item, a user and an amount. What it checks belongs to the item, so a protection that is keyed
// by the user is wrongly keyed. In the fragments of code, # stands for the program's number. It makes names, tables
// and keys unique, so that all programs fit into one package and one database.
package program

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Kind is what a handler checks.
type Kind string

// The kinds.
const (
	Duplicate  Kind = "duplicate"
	Cap        Kind = "cap"
	Stock      Kind = "stock"
	Sum        Kind = "read-modify-write"
	Claim      Kind = "claim"
	NextNumber Kind = "next-number"
	WriteBack  Kind = "write-back" // of a whole record, while another handler increments one of its columns
)

// Engine is the server that holds the data.
type Engine string

// The engines.
const (
	Postgres Engine = "postgres"
	MariaDB  Engine = "mariadb"
	Redis    Engine = "redis"
)

// Library is how a program talks to its engine.
type Library string

// The libraries.
const (
	SQL     Library = "database/sql"
	Gorm    Library = "gorm"
	GoRedis Library = "go-redis"
)

// Isolation is the level of the transaction around the check and the write, by its name in database/sql.
type Isolation string

// The levels.
const (
	NoTransaction  Isolation = ""
	Default        Isolation = "LevelDefault"
	ReadCommitted  Isolation = "LevelReadCommitted"
	RepeatableRead Isolation = "LevelRepeatableRead"
	Serializable   Isolation = "LevelSerializable"
)

// Lock is a way to keep the rival out.
type Lock string

// The locks that the code releases.
const (
	NoLock        Lock = ""
	Mutex         Lock = "mutex"
	KeyedMutex    Lock = "keyed-mutex"
	Lease         Lock = "lease"           // SET NX in Redis
	MutexAndLease Lock = "mutex-and-lease" // the lease shows that there are replicas, which the mutex does not keep apart
	SessionLock   Lock = "session-lock"    // pg_advisory_lock or GET_LOCK, on a connection of its own
)

// The locks that end with the transaction.
const (
	AdvisoryLock    Lock = "advisory-lock"
	ForUpdate       Lock = "for-update" // on the check's own read
	ForShare        Lock = "for-share"
	ParentForUpdate Lock = "parent-for-update"
	ParentForShare  Lock = "parent-for-share"
	ParentUpdate    Lock = "parent-update"
)

func (l Lock) released() bool {
	return slices.Contains([]Lock{Mutex, KeyedMutex, Lease, MutexAndLease, SessionLock}, l)
}

func (l Lock) onRead() bool { return l == ForUpdate || l == ForShare }

func (l Lock) leases() bool { return l == Lease || l == MutexAndLease }

// Key is the parameter that a lock is keyed by.
type Key string

// The keys.
const (
	ByItem Key = "item"
	ByUser Key = "user"
)

// Place is where a lock is held.
type Place string

// The places.
const (
	Around      Place = "around"          // the transaction, if there is one
	AfterBegin  Place = "after-begin"     // and until after the commit
	UntilWrite  Place = "until-write"     // from after the begin until before the commit
	CheckOnly   Place = "check-only"      // released before the write
	AfterCheck  Place = "after-check"     // and until the end
	EachApart   Place = "each-apart"      // once for the check, and once more for the write
	OuterHandle Place = "on-outer-handle" // by a statement that is not part of the transaction
)

// Guard is a protection in the write or the schema.
type Guard string

// The guards.
const (
	NoGuard          Guard = ""
	Unique           Guard = "unique"
	UniqueWithUser   Guard = "unique-with-user"
	CheckConstraint  Guard = "check-constraint"
	Condition        Guard = "condition" // the write repeats the check, or its result is tested: SET NX, INCR, DEL
	ConditionIgnored Guard = "condition-ignored"
	OtherCondition   Guard = "other-condition" // on a column that nobody changes
	Version          Guard = "version"
	VersionIgnored   Guard = "version-ignored"
	Watch            Guard = "watch"
	WatchOtherKey    Guard = "watch-other-key"
	WatchAfterCheck  Guard = "watch-after-check"
	WatchNoMulti     Guard = "watch-without-multi"
	MultiNoWatch     Guard = "multi-without-watch"
)

// Design describes one program.
type Design struct {
	Kind      Kind
	Engine    Engine
	Library   Library
	Isolation Isolation
	Lock      Lock
	Key       Key
	Place     Place
	Guard     Guard

	// Narrow writes only the change: n = n + 1, or the one column that was edited.
	Narrow bool
	// BareRival leaves the increment that a write-back meets without lock, transaction and version.
	BareRival bool
	// EarlyRead begins the transaction with a read of another table, which may fix its snapshot.
	EarlyRead bool
	// Rows checks by fetching rows, not by an aggregate.
	Rows bool
	// Receipt records the success in another table.
	Receipt bool
	// Layered puts the read and the write into methods of their own.
	Layered bool
	// Callback uses gorm's Transaction, not Begin and Commit.
	Callback bool
}

// String lists the choices that were made.
func (d Design) String() string {
	words := []string{string(d.Kind), string(d.Engine), string(d.Library), string(d.Isolation), string(d.Guard)}
	if d.Lock != NoLock {
		words = append(words, fmt.Sprintf("%s(%s)", d.Lock, strings.TrimSpace(string(d.Key)+" "+string(d.Place))))
	}
	words = append(words, when(d.Narrow, "narrow"), when(d.BareRival, "bare-rival"), when(d.EarlyRead, "early-read"),
		when(d.Rows, "rows"), when(d.Receipt, "receipt"), when(d.Layered, "layered"), when(d.Callback, "callback"))
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// inserts reports whether the handler checks a set of rows and adds one, as opposed to changing one row.
func (d Design) inserts() bool { return d.Kind == Duplicate || d.Kind == Cap || d.Kind == NextNumber }

// Sample returns count programs of different designs. A longer sample of the same seed begins with the shorter one.
func Sample(seed uint64, count int) ([]Program, error) {
	const most = 20_000 // There are more designs, but the last ones would take long to draw.
	if count < 1 || count > most {
		return nil, fmt.Errorf("the count must be between 1 and %d", most)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	drawn := map[Design]bool{}
	var programs []Program
	for len(programs) < count {
		design := draw(random)
		if drawn[design] {
			continue
		}
		drawn[design] = true
		program, err := New(len(programs)+1, design)
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	return programs, nil
}

// pick draws one of the choices. One that is listed twice is twice as likely.
func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func draw(random *rand.Rand) Design {
	d := Design{
		Kind:    pick(random, Duplicate, Cap, Stock, Sum, Claim, NextNumber, WriteBack),
		Engine:  pick(random, Postgres, Postgres, MariaDB, MariaDB, Redis),
		Library: GoRedis,
		Layered: pick(random, false, true),
	}
	if d.Engine != Redis {
		d.Library = pick(random, SQL, Gorm)
		d.Isolation = pick(random, NoTransaction, NoTransaction, Default, Default, Default, ReadCommitted, RepeatableRead, Serializable)
	}
	// Mostly one protection, so that it alone decides the verdict.
	switch pick(random, "none", "lock", "lock", "lock", "lock", "lock", "guard", "guard", "guard", "both") {
	case "lock":
		d.drawLock(random)
	case "guard":
		d.Guard = pick(random, d.guards()...)
	case "both":
		d.drawLock(random)
		d.Guard = pick(random, d.guards()...)
	}
	d.drawDetails(random)
	return d
}

func (d *Design) drawLock(random *rand.Rand) {
	locks := []Lock{Mutex, Mutex, KeyedMutex, KeyedMutex, Lease, Lease, MutexAndLease}
	if d.Engine != Redis {
		locks = append(locks, SessionLock, ForUpdate, ForUpdate, ForUpdate, ForShare)
		locks = append(locks, ParentForUpdate, ParentForUpdate, ParentForShare, ParentUpdate)
	}
	if d.Engine == Postgres {
		locks = append(locks, AdvisoryLock, AdvisoryLock)
	}
	d.Lock = pick(random, locks...)
	if d.Lock != Mutex && !d.Lock.onRead() {
		d.Key = pick(random, ByItem, ByItem, ByItem, ByUser)
	}
	d.Place = pick(random, d.places()...)
}

func (d Design) places() []Place {
	inTransaction := d.Isolation != NoTransaction
	switch {
	case d.Lock.released() && inTransaction:
		return []Place{Around, Around, Around, AfterBegin, AfterBegin, AfterBegin, UntilWrite, UntilWrite, CheckOnly, AfterCheck, EachApart}
	case d.Lock.released():
		return []Place{Around, Around, Around, Around, CheckOnly, AfterCheck, EachApart}
	case !inTransaction:
		return []Place{OuterHandle}
	case d.Lock.onRead():
		return []Place{AfterBegin, AfterBegin, AfterBegin, AfterBegin, OuterHandle}
	}
	return []Place{AfterBegin, AfterBegin, AfterBegin, AfterBegin, AfterCheck, OuterHandle}
}

func (d Design) guards() []Guard {
	if d.Engine == Redis {
		guards := []Guard{Watch, Watch, Watch, WatchOtherKey, WatchAfterCheck, WatchNoMulti, MultiNoWatch}
		switch d.Kind {
		case Duplicate, NextNumber:
			return append(guards, Condition, Condition, ConditionIgnored)
		case Cap, Stock, Claim:
			return append(guards, Condition, Condition)
		}
		return guards
	}
	switch d.Kind {
	case Duplicate:
		return []Guard{Unique, Unique, UniqueWithUser, Condition}
	case Cap:
		return []Guard{UniqueWithUser, Condition}
	case NextNumber:
		return []Guard{Unique, UniqueWithUser}
	case Stock:
		return []Guard{Condition, Condition, ConditionIgnored, OtherCondition, Version, VersionIgnored, CheckConstraint}
	case Claim:
		return []Guard{Condition, Condition, ConditionIgnored, OtherCondition, Version, VersionIgnored, Unique, UniqueWithUser}
	}
	return []Guard{Version, Version, VersionIgnored, OtherCondition}
}

func (d *Design) drawDetails(random *rand.Rand) {
	switch d.Kind {
	case Stock:
		d.Narrow = pick(random, false, true, true) || (d.Engine == Redis && d.Guard == Condition)
	case Sum:
		d.Narrow = pick(random, false, false, false, false, false, true)
	case WriteBack:
		d.Narrow = pick(random, false, false, false, false, false, true)
		d.BareRival = pick(random, false, false, true)
	}
	if d.Engine == Redis {
		return
	}
	// PostgreSQL locks no rows under an aggregate.
	d.Rows = d.inserts() && (d.Lock.onRead() || pick(random, false, false, true))
	d.Receipt = d.Kind == Claim || (d.Kind == Stock && pick(random, false, true))
	if d.Isolation != NoTransaction {
		d.EarlyRead = pick(random, false, true)
		// A callback cannot hold a lock of its own past the commit.
		outlastsCommit := d.Lock.released() && (d.Place == AfterBegin || d.Place == AfterCheck)
		d.Callback = d.Library == Gorm && !outlastsCommit && pick(random, false, true)
	}
}
