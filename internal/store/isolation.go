package store

import (
	"slices"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// level is the isolation of a transaction. Outside of one, each statement sees what is committed.
func (p *player) level(actor, begin int) sqltext.Isolation {
	switch {
	case begin == None:
		return sqltext.ReadCommitted
	case p.Engine == schema.SQLite:
		return sqltext.Serializable
	case p.Actors[actor].Ops[begin].Isolation != sqltext.DefaultIsolation:
		return p.Actors[actor].Ops[begin].Isolation
	case p.Engine == schema.MySQL:
		return sqltext.RepeatableRead
	}
	return sqltext.ReadCommitted
}

// asRun gives an actor's operations as the engine runs them. At SERIALIZABLE, MySQL locks all that it reads.
func (p *player) asRun(actor int) []Op {
	ops := slices.Clone(p.Actors[actor].Ops)
	for i, op := range ops {
		if op.Kind == Read && p.Engine == schema.MySQL && p.level(actor, op.Span) == sqltext.Serializable {
			ops[i].RowLock = max(op.RowLock, sqltext.ForShare)
		}
	}
	return ops
}

func (p *player) op(actor, i int) *Op { return &p.ops[actor][i] }

// statement notes that a statement is sent, which may fix its transaction's snapshot. It does so before any wait.
func (p *player) statement(actor int, op *Op) {
	isPlainRead := op.Kind == Read && op.RowLock == sqltext.NoLock
	if op.Span == None || op.Kind > Lock || (p.Engine == schema.MySQL && !isPlainRead) {
		return
	}
	if tx := &p.actors[actor].txs[op.Span]; tx.snapshot == 0 {
		p.now++
		tx.snapshot = p.now
	}
}

// snapshot is the time as of which an operation's transaction sees the rival's writes.
func (p *player) snapshot(actor int, op *Op) int {
	if p.level(actor, op.Span) == sqltext.ReadCommitted || p.actors[actor].txs[op.Span].snapshot == 0 {
		return p.now
	}
	return p.actors[actor].txs[op.Span].snapshot
}

// related gives a bit for each of the rival's writes that has a relation to an operation, and was committed within a span of time.
func (p *player) related(actor, op int, relation Relation, after, until int) (writes uint64) {
	for j := range Each(p.actors[1-actor].durable & p.bearing[actor][op]) {
		if at := p.Results[1-actor][j].Durable; p.Actors[actor].Against[op][j]&relation != 0 && at > after && at <= until {
			writes |= 1 << j
		}
	}
	return writes
}

// waits reports whether an operation needs what the rival holds.
func (p *player) waits(actor, i int) bool {
	op := p.op(actor, i)
	if op.Kind > Lock || (op.Span != None && p.actors[actor].txs[op.Span].aborted) {
		return false
	}
	p.statement(actor, op)
	for j := range Each(p.actors[1-actor].held & p.bearing[actor][i]) {
		if p.blocks(actor, i, j, p.op(1-actor, j)) {
			return true
		}
	}
	return false
}

func (p *player) blocks(actor, i, j int, held *Op) bool {
	op, relation := p.op(actor, i), p.Actors[actor].Against[i][j]
	switch {
	case op.Kind == Lock:
		return relation&SameLock != 0 && (!op.Shared || !held.Shared)
	case op.Kind == Write && held.Kind == Write:
		return relation&(SameRow|Collides|Unmatches) != 0
	case op.Kind == Write: // a gap that is locked keeps new rows out too
		gap := p.locksGaps(1-actor, held) && p.Actors[1-actor].Against[j][i]&Phantom != 0
		return gap || (relation&SameRow != 0 && !op.Inserts)
	case op.RowLock < sqltext.ForShare:
		return false
	case held.Kind == Write:
		return relation&SameRow != 0 || (relation&Phantom != 0 && p.locksGaps(actor, op))
	}
	bothShare := op.RowLock == sqltext.ForShare && held.RowLock == sqltext.ForShare
	return relation&SameRow != 0 && !bothShare && !op.Absent // gaps do not exclude each other
}

func (p *player) locksGaps(actor int, op *Op) bool {
	return p.Engine == schema.MySQL && p.level(actor, op.Span) != sqltext.ReadCommitted
}

// isOvertaken reports whether a row that an operation must lock has changed since its snapshot, where that is an error.
func (p *player) isOvertaken(actor, i int) bool {
	op := p.op(actor, i)
	return p.Engine != schema.MySQL && p.related(actor, i, SameRow, p.snapshot(actor, op), p.now) != 0
}

func (p *player) read(actor, i int, result *Result) {
	op := p.op(actor, i)
	if op.RowLock < sqltext.ForShare {
		result.Saw = p.related(actor, i, Changes, 0, p.snapshot(actor, op))
		return
	}
	if p.isOvertaken(actor, i) {
		result.Failed = true
		p.abort(actor, op.Span)
		return
	}
	asOf := p.now
	if p.Engine != schema.MySQL {
		asOf = p.snapshot(actor, op)
	}
	result.Saw = p.related(actor, i, Changes, 0, asOf)
	// A read that looks for rows which are not there yet has nothing to hold but their gap.
	seeksPhantoms := op.Absent || slices.ContainsFunc(p.Actors[actor].Against[i], func(r Relation) bool { return r&Phantom != 0 })
	if op.Span != None && (!seeksPhantoms || p.locksGaps(actor, op)) {
		p.actors[actor].held |= 1 << i
	}
}

func (p *player) write(actor, i int, result *Result) {
	op := p.op(actor, i)
	collides := p.related(actor, i, Collides, 0, p.now) != 0
	switch {
	case p.isOvertaken(actor, i), collides && !op.Upsert:
		if result.Failed = true; p.Engine != schema.MySQL { // there, only the statement fails
			p.abort(actor, op.Span)
		}
	case collides, p.related(actor, i, Unmatches, 0, p.now)&^p.Results[actor][op.Expects].Saw != 0:
		result.Missed = true
	case op.Span == None:
		p.commit(actor, i)
	default:
		p.actors[actor].held |= 1 << i
	}
	result.Saw = p.related(actor, i, Changes, 0, p.now)
}

// conflicts reports whether a serializable transaction that writes has read something which a rival like it has changed since.
func (p *player) conflicts(actor, begin int) bool {
	if p.level(actor, begin) != sqltext.Serializable {
		return false
	}
	writes, stale := false, uint64(0)
	for i, op := range p.Actors[actor].Ops {
		if result := p.Results[actor][i]; op.Span == begin && result.applied() {
			writes = writes || op.Kind == Write
			stale |= p.related(actor, i, Changes, 0, p.now) &^ result.Saw
		}
	}
	for j, op := range p.Actors[1-actor].Ops {
		// PostgreSQL watches only other serializable transactions. The others lock what they read.
		watched := p.Engine != schema.Postgres || p.level(1-actor, op.Span) == sqltext.Serializable
		if writes && stale&(1<<j) != 0 && watched {
			return true
		}
	}
	return false
}
