package sched

// This file runs orders that are known beforehand: the serial ones, the sweep's, and one that a token spells.

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// sweep tries the orders in which one actor is interrupted once, and the others start and run to their end meanwhile.
// It returns the first that fails. Most races show in one of them, which is also the easiest kind to read.
func (s *Session) sweep(ctx context.Context, actors int) (*Order, error) {
	for first := range actors {
		for head, interrupted := 1, actors > 1; interrupted && head <= s.MaxOrders; head++ {
			made := 0
			interrupted = false
			order, err := s.play(ctx, nil, func(moves []move, _ bool) (move, error) {
				leader := first
				if made++; made > head {
					leader++
					interrupted = interrupted || (made == head+1 && slices.ContainsFunc(moves, by(first)))
				}
				return firstBy(moves, []int{leader % actors, (leader + 1) % actors, (leader + 2) % actors}), nil
			})
			if err != nil || order.Damage != "" {
				return order, err
			}
		}
	}
	return nil, nil
}

func by(actor int) func(move) bool {
	return func(m move) bool { return m.actor != nil && m.actor.name == string(rune('A'+actor)) }
}

// firstBy returns the faultless move of the first actor that has one.
func firstBy(moves []move, actors []int) move {
	for _, actor := range actors {
		if i := slices.IndexFunc(moves, by(actor)); i >= 0 {
			return moves[i]
		}
	}
	return moves[0]
}

// Serial runs some of the actors one after another, with no fault.
func (s *Session) Serial(ctx context.Context, actors []int) (*Order, error) {
	faults := s.Faults
	defer func() { s.Faults = faults }()
	s.Faults = 0
	return s.play(ctx, actors, func(moves []move, _ bool) (move, error) { return firstBy(moves, actors), nil })
}

// Replay runs the order that a token spells.
func (s *Session) Replay(ctx context.Context, token string) (*Order, error) {
	order, err := s.follow(ctx, token)
	// The token comes from a search that had learned where the code polls, and which waits are timers.
	for edition := 0; err != nil && edition != s.learned.edition && s.err() == nil; {
		edition = s.learned.edition
		order, err = s.follow(ctx, token)
	}
	return order, err
}

func (s *Session) follow(ctx context.Context, token string) (*Order, error) {
	rest := movePattern.FindAllString(token, -1)
	short := !strings.ContainsAny(token, starts)
	var misfit error
	order, err := s.play(ctx, nil, func(moves []move, _ bool) (move, error) {
		if short && moves[0].isStart() {
			return moves[0], nil
		}
		var names []string
		for _, m := range moves {
			if len(rest) > 0 && m.name == rest[0] {
				rest = rest[1:]
				return m, nil
			}
			names = append(names, m.name)
		}
		if misfit == nil {
			misfit = fmt.Errorf("the token %q does not fit this code: with %q left, the next move must be one of %v",
				token, strings.Join(rest, ""), names)
		}
		return moves[0], nil // The actors are run to their end, so that they leave no lock behind.
	})
	switch {
	case misfit != nil:
		return nil, misfit
	case err == nil && len(rest) > 0:
		return nil, fmt.Errorf("the token %q does not fit this code: the actors are done after %s, with %q left over",
			token, order.Token, strings.Join(rest, ""))
	}
	return order, err
}
