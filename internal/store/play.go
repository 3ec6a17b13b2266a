package store

import (
	"iter"
	"math/bits"
)

// player plays one run after another.
type player struct {
	*Model
	Run
	ops [2][]Op
	// bearing has, for each operation, a bit for each of the rival's to which it has any relation, either way.
	bearing [2][MaxOps]uint64
	actors  [2]progress
	now     int
}

// progress is the state of one actor.
type progress struct {
	next int
	// held has a bit for each Lock that it holds, and for each statement that holds a row.
	held uint64
	// durable has a bit for each write that it has committed.
	durable uint64
	// txs holds the state of each transaction, at the index of its Begin.
	txs []transaction
}

type transaction struct {
	open, aborted bool
	// snapshot is the time at which its plain reads see the rival's writes, or 0 before it is taken.
	snapshot int
}

func (m *Model) newPlayer() *player {
	p := &player{Model: m}
	for i, actor := range m.Actors {
		p.Results[i], p.actors[i].txs = make([]Result, len(actor.Ops)), make([]transaction, len(actor.Ops))
		p.ops[i] = p.asRun(i)
		for own, relations := range actor.Against {
			for other, relation := range relations {
				if relation != 0 {
					p.bearing[i][own] |= 1 << other
					p.bearing[1-i][other] |= 1 << own
				}
			}
		}
	}
	return p
}

// play runs first up to the operation head, the other up to the operation second, and then both to their ends.
// It gives nil if they deadlock on locks that no database would break.
func (p *player) play(first, head, second int) *Run {
	p.Schedule, p.now = p.Schedule[:0], 0
	for i := range p.actors {
		clear(p.Results[i])
		clear(p.actors[i].txs)
		p.actors[i] = progress{txs: p.actors[i].txs}
	}
	p.advance(first, head)
	p.advance(1-first, second)
	for !p.done(0) || !p.done(1) {
		before := p.actors[0].next + p.actors[1].next
		p.advance(first, MaxOps)
		p.advance(1-first, MaxOps)
		if p.actors[0].next+p.actors[1].next == before && !p.breakDeadlock(1-first) && !p.breakDeadlock(first) {
			return nil
		}
	}
	return &p.Run
}

func (p *player) done(actor int) bool { return p.actors[actor].next > len(p.Actors[actor].Ops) }

// advance runs an actor until it comes to the operation end, has to wait, or is done.
func (p *player) advance(actor, end int) {
	state, ops := &p.actors[actor], p.Actors[actor].Ops
	for ; state.next < min(end, len(ops)); state.next++ {
		if !p.Actors[actor].Happens(state.next, p.Results[actor]) {
			continue
		}
		if p.waits(actor, state.next) {
			return
		}
		p.perform(actor, state.next)
	}
	if state.next == len(ops) {
		p.leave(actor)
	}
}

// leave ends what the actor's caller would end.
func (p *player) leave(actor int) {
	p.now++
	commits := !p.Actors[actor].Fails(p.Results[actor])
	for begin, tx := range p.actors[actor].txs {
		if tx.open {
			p.end(actor, begin, commits && !p.conflicts(actor, begin))
		}
	}
	p.actors[actor].held = 0
	p.actors[actor].next++
}

// breakDeadlock fails the statement on which an actor waits for a row, and reports whether there is one.
func (p *player) breakDeadlock(actor int) bool {
	state := &p.actors[actor]
	if p.done(actor) || p.Actors[actor].Ops[state.next].Kind == Lock {
		return false
	}
	p.start(actor, state.next).Failed = true
	p.abort(actor, p.Actors[actor].Ops[state.next].Span)
	state.next++
	return true
}

func (p *player) start(actor, op int) *Result {
	p.now++
	p.Schedule = append(p.Schedule, Turn{actor, op})
	result := &p.Results[actor][op]
	result.Ran, result.At = true, p.now
	return result
}

func (p *player) perform(actor, i int) {
	op, state := p.op(actor, i), &p.actors[actor]
	result := p.start(actor, i)
	if op.Kind != Unlock && op.Span != None && state.txs[op.Span].aborted {
		result.Failed = true
		return
	}
	switch op.Kind {
	case Read:
		p.read(actor, i, result)
	case Write:
		p.write(actor, i, result)
	case Lock:
		state.held |= 1 << i
	case Unlock:
		state.held &^= 1 << op.Span
	case Begin:
		if state.txs[i].open = true; p.EagerSnapshot {
			state.txs[i].snapshot = p.now
		}
	case Commit:
		result.Failed = p.conflicts(actor, op.Span)
		p.end(actor, op.Span, !result.Failed)
	case Rollback:
		p.end(actor, op.Span, false)
	case Work:
		result.Durable = p.now
	}
}

// end commits or rolls back a transaction, and frees the rows and locks that it holds.
func (p *player) end(actor, begin int, commit bool) {
	state := &p.actors[actor]
	if !state.txs[begin].open {
		return
	}
	state.txs[begin].open = false
	for i, op := range p.Actors[actor].Ops {
		if op.Span != begin || op.Kind == Unlock || (op.Kind == Lock && !op.UntilCommit) {
			continue
		}
		state.held &^= 1 << i
		if result := &p.Results[actor][i]; commit && op.Kind == Write && result.applied() {
			p.commit(actor, i)
		}
	}
}

// commit makes a write durable.
func (p *player) commit(actor, write int) {
	p.Results[actor][write].Durable = p.now
	p.actors[actor].durable |= 1 << write
}

// abort rolls a transaction back, and fails all that is still tried in it. begin may be None.
func (p *player) abort(actor, begin int) {
	if begin != None {
		p.end(actor, begin, false)
		p.actors[actor].txs[begin].aborted = true
	}
}

func (r *Result) applied() bool { return r.Ran && !r.Failed && !r.Missed }

// Each yields the operations that have a bit in a set.
func Each(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)) {
			set &= set - 1
		}
	}
}
