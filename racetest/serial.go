package racetest

// With no invariant, an order is right if the actors could have got the same by running one after another.
// An actor that failed may be left out of that serial order, since a caller that is turned away can try again. Whether
// it really left no effect shows in the stored state, which must then equal that of the serial order without it.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/racetest/internal/outcome"
	"github.com/racevet/racevet/racetest/internal/sched"
)

// shownChanges is how many changed rows a message lists for one order.
const shownChanges = 12

type serialOrder struct {
	actors []int
	*sched.Order
}

type serialOrders struct {
	comparer *outcome.Comparer
	orders   []serialOrder
}

// runSerially runs every sequence of some or all of the actors. Each runs twice, which shows what is generated.
func runSerially(ctx context.Context, session *sched.Session, actors int) (serialOrders, error) {
	s := serialOrders{comparer: outcome.NewComparer(), orders: []serialOrder{{Order: &sched.Order{}}}}
	for i := 0; i < len(s.orders); i++ {
		for next := range actors {
			if slices.Contains(s.orders[i].actors, next) {
				continue
			}
			sequence := append(slices.Clone(s.orders[i].actors), next)
			order, err := s.runTwice(ctx, session, sequence)
			if err != nil {
				return s, fmt.Errorf("running %s: %w", describeSequence(sequence), err)
			}
			s.orders = append(s.orders, serialOrder{sequence, order})
		}
	}
	return s, nil
}

func (s serialOrders) runTwice(ctx context.Context, session *sched.Session, sequence []int) (*sched.Order, error) {
	first, err := session.Serial(ctx, sequence)
	if err != nil {
		return nil, err
	}
	second, err := session.Serial(ctx, sequence)
	if err != nil {
		return nil, err
	}
	if !s.comparer.Learn(outcomeOf(first, sequence), outcomeOf(second, sequence)) {
		return nil, fmt.Errorf("%w: two runs differ in more than generated ids and times.\n"+
			"The set-up must reset all that the actors change. If it does, give an invariant.\n\n%s\n%s", ErrNotDeterministic,
			describeOutcome("First run", first, sequence), describeOutcome("Second run", second, sequence))
	}
	return second, nil
}

// outcomeOf returns an order's changes, and the answers of some actors. Failures are not told apart by their wording.
func outcomeOf(order *sched.Order, actors []int) outcome.Outcome {
	o := outcome.Outcome{Changes: order.Changes}
	for _, i := range slices.Sorted(slices.Values(actors)) {
		if answer := order.Answers[i]; answer.Err != nil {
			o.Answers = append(o.Answers, "fails")
		} else {
			o.Answers = append(o.Answers, "succeeds "+answer.Text)
		}
	}
	return o
}

// judge describes the damage of an order, or returns "".
func (s serialOrders) judge(order *sched.Order) string {
	if slices.ContainsFunc(s.orders, func(serial serialOrder) bool { return s.explains(serial, order) }) {
		return ""
	}
	var all []int
	for i := range order.Answers {
		all = append(all, i)
	}
	parts := []string{"No serial order has this outcome.\n", describeOutcome("This order", order, all)}
	var shown []outcome.Outcome
	for _, serial := range s.orders {
		if len(serial.actors) < len(all) {
			continue
		}
		if o := outcomeOf(serial.Order, all); !slices.ContainsFunc(shown, func(old outcome.Outcome) bool { return s.comparer.Same(old, o) }) {
			shown = append(shown, o)
			parts = append(parts, describeOutcome(describeSequence(serial.actors), serial.Order, all))
		}
	}
	return strings.Join(parts, "\n")
}

func (s serialOrders) explains(serial serialOrder, order *sched.Order) bool {
	var compared []int
	for i, answer := range order.Answers {
		switch took := slices.Contains(serial.actors, i); {
		case !took && answer.Err == nil:
			return false
		case answer.Faulted && answer.Err != nil:
			// It may have done all of its work, as when only the reply to its commit was lost.
		case took:
			compared = append(compared, i)
		}
	}
	return s.comparer.Same(outcomeOf(serial.Order, compared), outcomeOf(order, compared))
}

func describeSequence(actors []int) string {
	var names []string
	for _, i := range actors {
		names = append(names, string(rune('A'+i)))
	}
	if len(names) == 1 {
		return names[0] + " alone"
	}
	return strings.Join(names, ", then ")
}

func describeOutcome(title string, order *sched.Order, actors []int) string {
	var answers []string
	for _, i := range actors {
		answers = append(answers, fmt.Sprintf("%c %s", 'A'+i, sched.Printable(order.Answers[i].String())))
	}
	text := "  " + title + ": " + strings.Join(answers, "; ")
	changes := order.Changes.Lines()
	for _, line := range changes[:min(len(changes), shownChanges)] {
		text += "\n    " + sched.Printable(line)
	}
	if len(changes) > shownChanges {
		text += fmt.Sprintf("\n    and %d more", len(changes)-shownChanges)
	}
	return text
}
