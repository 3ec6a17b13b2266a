package sched

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// move is one thing that can happen next: an actor starts, a step is taken, or a lease runs out.
//
// A start is a move because the code before an actor's first step may take a mutex, or read a cache.
type move struct {
	// name spells the move in a token: "a" starts A, "A" is its step, "A2" that of its second goroutine,
	// "Af" and "Al" are the step with a fault, and "E" is the end of a lease.
	name string
	// id tells the move from all others, for as long as it stays possible.
	id string
	// shape and text describe it: the first must be the same whenever the same moves lead here.
	shape, text string
	access      Access
	fault       Fault

	actor *actor
	turn  *Turn
	lease heldLease
}

var movePattern = regexp.MustCompile(`[A-Z][0-9]*[fl]?|.`)

// starts are the moves with which most orders begin. A token then leaves them out.
const starts = "abc"

func (m move) isStart() bool { return m.actor != nil && m.turn == nil }

func spell(moves []string, actors int) string {
	token := strings.Join(moves, "")
	if short := strings.TrimPrefix(token, starts[:actors]); short != "" {
		return short
	}
	return token
}

// dependsOn reports whether swapping two moves may change the outcome.
func (m move) dependsOn(other move) bool {
	return m.actor == other.actor || m.access.conflicts(other.access)
}

func (m move) String() string { return m.name + " (" + m.shape + ")" }

// possibleMoves also returns the steps that are held back, oldest first.
func (r *Run) possibleMoves() (moves []move, held []*Turn, err error) {
	for _, a := range r.actors {
		if !a.started {
			name := strings.ToLower(a.name)
			moves = append(moves, move{name: name, id: name, shape: a.name + " starts", actor: a})
		}
	}
	waiting := r.pendingTurns()
	r.noteOpening(waiting)
	for _, a := range r.actors {
		n := 0
		for _, t := range waiting {
			if t.caller.actor != a {
				continue
			}
			n++
			back, err := r.heldBack(t)
			if err != nil {
				return nil, nil, t.caller.Refuse(err)
			}
			if !back {
				moves = append(moves, r.movesOf(t, numbered(a.name, n))...)
			}
		}
	}
	held = slices.DeleteFunc(waiting, func(t *Turn) bool {
		return slices.ContainsFunc(moves, func(m move) bool { return m.turn == t })
	})
	if (r.session.Faults&^r.injected)&ExpireLease == 0 || r.finished() {
		return moves, held, nil
	}
	leases, err := r.liveLeases()
	for i, lease := range leases {
		name := numbered("E", i+1)
		moves = append(moves, move{name: name, id: name, shape: "a lease runs out", fault: ExpireLease, lease: lease})
	}
	return moves, held, err
}

// noteOpening compares the first steps of an actor that has just started with those of earlier orders.
func (r *Run) noteOpening(waiting []*Turn) {
	if r.opening == nil {
		return
	}
	name, steps := r.opening.name, ""
	for _, t := range waiting {
		if t.caller.actor == r.opening {
			steps += t.shape()
		}
	}
	if before, known := r.session.openings[name]; known && before != steps {
		r.session.learned.add(sharesMemory, "")
	}
	r.session.openings[name], r.opening = steps, nil
}

func numbered(letter string, n int) string {
	if n == 1 {
		return letter
	}
	return letter + strconv.Itoa(n)
}

// pendingTurns returns the parked steps, oldest first. Those that arrived since the last move came in any order,
// so they are sorted by what they are.
func (r *Run) pendingTurns() []*Turn {
	r.mu.Lock()
	defer r.mu.Unlock()
	var fresh []*Turn
	for _, t := range r.turnsIn(pending) {
		if t.id != "" {
			continue
		}
		fresh, r.turns = append(fresh, t), without(r.turns, t)
		for _, w := range r.rest.waits {
			// A library's own goroutine has no line of the user's, but the actor that waits for it has.
			if t.source == "" && w.root && w.actor == t.caller.actor {
				t.source = w.source
			}
		}
	}
	slices.SortStableFunc(fresh, func(a, b *Turn) int {
		return cmp.Or(cmp.Compare(a.shape(), b.shape()), cmp.Compare(a.Text, b.Text))
	})
	for i, t := range fresh {
		t.id = fmt.Sprint(len(r.made), ".", i, t.caller.actor.name)
		r.session.stepped.Store(true)
		if t.Access.Store == "" {
			r.session.learned.add(sharesMemory, "")
		}
	}
	r.turns = append(r.turns, fresh...)
	return r.turnsIn(pending)
}

func (t *Turn) shape() string {
	return fmt.Sprintf("%s: %s at %s", t.caller.actor.name, t.Verb, t.source)
}

// movesOf returns a step's move, and one more for each fault that may be injected into it.
func (r *Run) movesOf(t *Turn, name string) []move {
	plain := move{name: name, id: t.id, shape: t.shape(), text: t.Text, access: t.Access, actor: t.caller.actor, turn: t}
	if r.session.learned.has(locks, plain.shape) {
		plain.access = Access{}
	}
	moves := []move{plain}
	if r.injected&(Fail|LoseReply) != 0 {
		return moves
	}
	for i, kind := range []Fault{Fail, LoseReply} {
		if fault := t.Faults & r.session.Faults & kind; fault != 0 {
			faulty, mark := plain, "fl"[i:i+1]
			faulty.name, faulty.id, faulty.fault = name+mark, t.id+mark, fault
			moves = append(moves, faulty)
		}
	}
	return moves
}

func (r *Run) make(ctx context.Context, m move) error {
	r.made = append(r.made, m.name)
	r.injected |= m.fault
	switch {
	case m.fault == ExpireLease:
		return r.expire(m.lease)
	case m.isStart():
		r.opening = m.actor
		r.start(ctx, m.actor)
	default:
		r.update(func() {
			r.moves++
			m.actor.lastStep = m.shape
			m.actor.answer.Faulted = m.actor.answer.Faulted || m.fault != 0
			m.turn.Fault = m.fault
			r.launch(m.turn)
		})
	}
	return nil
}

func (r *Run) liveLeases() ([]heldLease, error) {
	r.mu.Lock()
	leases := slices.Clone(r.leases)
	r.mu.Unlock()
	var live []heldLease
	for _, lease := range leases {
		alive, err := lease.Alive(r.ctx)
		if err != nil {
			return nil, err
		}
		if alive {
			live = append(live, lease)
		}
	}
	return live, nil
}

func (r *Run) expire(lease heldLease) error {
	r.update(func() {
		r.log(Line{Text: "the lease on " + lease.Key + " runs out"})
		r.forgetAttempts(Access{})
	})
	return lease.Expire(r.ctx)
}
