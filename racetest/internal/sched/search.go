package sched

// The search is depth first, and runs the scenario again from its set-up for each order.
//
// It skips orders with sleep sets (Godefroid). After the orders that begin with move m have been tried, m sleeps in
// those that begin with a sibling, until a move is made that m depends on. Taking m any earlier would only swap
// independent steps of an order that has been run. Sleep sets skip no state, so every wait that can happen is seen.
//
// When an actor starts matters only if the code before its first step uses shared memory. So all actors start first,
// until there is a sign of that: a racetest.Step, a wait for a lock in memory, or a first step that depends on the time
// of the start. The sweep, which comes before the search, tries each such time once.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// fork is a point in the current order, with the moves that are possible there.
type fork struct {
	moves  []move
	taken  int
	asleep map[string]bool // by id
	// entangled holds the moves before or after which an actor waited for another. They depend on all others.
	entangled map[string]bool
	// redundant says that all moves slept here or earlier. The order is only run to its end.
	redundant bool
}

// advance takes the next move that is awake, and reports whether there is one.
func (f *fork) advance() bool {
	for f.taken++; f.taken < len(f.moves) && !f.redundant; f.taken++ {
		if !f.asleep[f.moves[f.taken].id] {
			return true
		}
	}
	return false
}

// sleepers returns the moves that sleep after the one that was taken.
func (f *fork) sleepers() map[string]bool {
	asleep, taken := map[string]bool{}, f.moves[f.taken]
	for i, m := range f.moves {
		covered := f.asleep[m.id] || i < f.taken
		entangled := f.entangled[m.id] || f.entangled[taken.id]
		if covered && !entangled && !m.dependsOn(taken) {
			asleep[m.id] = true
		}
	}
	return asleep
}

// search is the path to the current order.
type search struct {
	session *Session
	path    []*fork
	depth   int
	// before and now are the texts of the moves made in the last order and in this one.
	before, now []string
}

func (s *search) choose(moves []move, entangled bool) (move, error) {
	if s.depth > 0 && entangled {
		last := s.path[s.depth-1]
		last.entangled[last.moves[last.taken].id] = true
	}
	if moves[0].isStart() && !s.session.learned.has(sharesMemory, "") {
		moves = moves[:1]
	}
	if s.depth == len(s.path) {
		s.path = append(s.path, s.newFork(moves))
	}
	at := s.path[s.depth]
	s.depth++
	if !slices.EqualFunc(at.moves, moves, func(a, b move) bool { return a.String() == b.String() }) {
		return move{}, notDeterministic(fmt.Sprintf("the same steps led to %v before, and now lead to %v", at.moves, moves))
	}
	at.moves = moves
	chosen := moves[at.taken]
	at.entangled[chosen.id] = at.entangled[chosen.id] || entangled
	s.now = append(s.now, chosen.shape+": "+chosen.text)
	return chosen, nil
}

func (s *search) newFork(moves []move) *fork {
	f := &fork{moves: moves, taken: -1, entangled: map[string]bool{}}
	if s.depth > 0 && !s.session.EveryOrder {
		last := s.path[s.depth-1]
		f.asleep, f.redundant = last.sleepers(), last.redundant
	}
	if !f.advance() {
		f.taken, f.redundant = 0, true
	}
	return f
}

func notDeterministic(how string) error {
	return fmt.Errorf("%w: %s.\nThe set-up must reset all that the actors change, caches and leftover locks included, "+
		"and their steps must not depend on chance, the clock or the order of a map", ErrNotDeterministic, how)
}

// next runs the order that the path leads to.
func (s *search) next(ctx context.Context) (*Order, error) {
	shared := max(len(s.path)-1, 0)
	s.depth, s.before, s.now = 0, s.now, nil
	order, err := s.session.play(ctx, nil, s.choose)
	if err != nil {
		return nil, err
	}
	if s.depth < len(s.path) {
		return nil, &OrderError{order, notDeterministic("after the same steps the actors went on before, and now they end")}
	}
	// Generated values make texts differ from run to run, but they do not make two steps trade places.
	for i := range shared {
		if s.before[i] != s.now[i] && slices.Contains(s.before, s.now[i]) && slices.Contains(s.now, s.before[i]) {
			return nil, &OrderError{order, notDeterministic(fmt.Sprintf("%q and %q have traded places", s.before[i], s.now[i]))}
		}
	}
	return order, nil
}

// backtrack turns the path to the next order, and reports whether there is one.
func (s *search) backtrack() bool {
	for len(s.path) > 0 && !s.path[len(s.path)-1].advance() {
		s.path = s.path[:len(s.path)-1]
	}
	return len(s.path) > 0
}

// Explore runs the orders, and hands each to visit. It calls reset when what it has learned makes it start again.
func (s *Session) Explore(ctx context.Context, actors int, visit func(*Order), reset func()) error {
	swept, err := s.sweep(ctx, actors)
	if err != nil {
		return err
	}
	failed := false
	if swept == nil || s.KeepGoing {
		failed, err = s.search(ctx, visit, reset)
	}
	if swept != nil && !failed {
		visit(swept)
	}
	return cmp.Or(err, s.err())
}

func (s *Session) search(ctx context.Context, visit func(*Order), reset func()) (failed bool, err error) {
	walk := &search{session: s}
	for range s.MaxOrders {
		edition := s.learned.edition
		order, err := walk.next(ctx)
		if s.learned.edition != edition && (err == nil || errors.Is(err, ErrNotDeterministic)) {
			walk, failed = &search{session: s}, false
			reset()
			continue
		}
		if err != nil {
			return failed, err
		}
		visit(order)
		failed = failed || order.Damage != ""
		if (failed && !s.KeepGoing) || !walk.backtrack() {
			return failed, nil
		}
	}
	return failed, fmt.Errorf("%w: %d orders were run, and there are more; raise racetest.MaxOrders, or give the actors less to do",
		ErrBound, s.MaxOrders)
}
