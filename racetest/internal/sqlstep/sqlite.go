package sqlstep

// SQLite has one write lock for the whole database. That keeps apart transactions which a server would let overlap, so
// a race that they have on PostgreSQL or MySQL does not show. A wait for that lock hides nothing in two cases:
//
//   - The holder has changed rows with the very statement that waits, so a server would make it wait too.
//   - The holder's transaction is one plain write, as gorm makes them. It might as well have come later.

import (
	"slices"
	"sync"
	"sync/atomic"
)

// writeLock stands for SQLite's lock among the tables of an access.
const writeLock = "(write lock)"

// writers holds, for each SQLite file, the transaction that wrote to it last.
var writers sync.Map

// writer is what a transaction has done, as far as SQLite's lock is concerned.
type writer struct {
	file       string
	statements int
	complex    bool
	hide       atomic.Pointer[func()] // set by a rival that waited

	mu      sync.Mutex
	updates []string
}

func (op *Operation) noteInWriter(result Result) {
	if op.conn.Engine != SQLite {
		return
	}
	w := &op.conn.tx.writer
	w.statements++
	w.complex = w.statements > 1 || op.hasSubquery()
	if op.kind == read || result.Err != nil {
		return
	}
	w.file = op.database.identity
	writers.Store(w.file, w)
	if word := verb(op.statement.SQL); result.Rows > 0 && (word == "update" || word == "delete") {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.updates = append(w.updates, op.statement.Text)
	}
}

func (w *writer) end() {
	writers.CompareAndDelete(w.file, w)
	if hide := w.hide.Load(); hide != nil && w.complex {
		(*hide)()
	}
}

func (w *writer) hasUpdated(text string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Contains(w.updates, text)
}

// Retry is SQLite's busy handler, with the scheduler in place of its sleep. It reports whether to send the statement
// again. Like the real one, it does not wait in a transaction that has only read, since that could deadlock.
func (op *Operation) Retry(err error) bool {
	c := op.conn
	if c.Engine != SQLite || op.turn == nil || !isBusy(err) {
		return false
	}
	upgrades := c.tx != nil && c.tx.snapshot && op.kind != commit
	if upgrades || !c.Patient {
		op.caller.Hide("refused " + op.caller.Name() + "'s " + op.statement.Text)
		return false
	}
	hide := func() { op.caller.Hide("held up " + op.caller.Name() + "'s " + op.statement.Text) }
	if holder, known := writers.Load(op.database.identity); !known || op.kind == commit {
		hide()
	} else if w := holder.(*writer); !w.hasUpdated(op.statement.Text) {
		w.hide.Store(&hide)
	}
	return op.turn.Retry() == nil
}
