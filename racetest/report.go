package racetest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/racetest/internal/sched"
)

// Line is one entry of a timeline.
type Line = sched.Line

// Order is one run of a scenario.
type Order struct {
	// Token replays it.
	Token    string
	Answers  []Answer
	Timeline []Line
	// Damage says how it failed, or is "".
	Damage string
}

// String returns the timeline, with a column for each actor.
func (o *Order) String() string { return sched.Timeline(o.Timeline).Format(len(o.Answers)) }

// Report sums up an exploration.
type Report struct {
	// Orders counts the orders that were run, and Failures those that did damage.
	Orders, Failures int
	// Conflicts counts those in which an actor ended with an error that [IsConflict].
	Conflicts int
	// Waits counts those in which the database made a statement wait.
	Waits int
	// Witness is the failing order with the shortest timeline, or nil. After [Replay] it is that order, failing or not.
	Witness *Order
}

// String sums the report up in one line.
func (r Report) String() string {
	parts := []string{fmt.Sprintf("holds in all %d orders", r.Orders)}
	if r.Failures > 0 {
		parts[0] = fmt.Sprintf("fails in %d of the %d orders that were run", r.Failures, r.Orders)
	}
	if r.Waits > 0 {
		parts = append(parts, fmt.Sprintf("in %d the database makes an actor wait", r.Waits))
	}
	if r.Conflicts > 0 {
		parts = append(parts, fmt.Sprintf("in %d it fails one (a deadlock, a serialization failure or a duplicate key)", r.Conflicts))
	}
	return strings.Join(parts, "; ")
}

// Succeeded counts the actors that ended with no error.
func (o *Order) Succeeded() int {
	return len(slices.DeleteFunc(slices.Clone(o.Answers), func(a Answer) bool { return a.Err != nil }))
}

func (r *Report) add(order *sched.Order) {
	r.Orders++
	if order.Waited {
		r.Waits++
	}
	if slices.ContainsFunc(order.Answers, func(a sched.Answer) bool { return IsConflict(a.Err) }) {
		r.Conflicts++
	}
	if order.Damage == "" {
		return
	}
	r.Failures++
	if r.Witness == nil || len(order.Timeline) < len(r.Witness.Timeline) {
		r.Witness = orderOf(order)
	}
}

func orderOf(order *sched.Order) *Order {
	public := &Order{Token: order.Token, Timeline: order.Timeline, Damage: order.Damage}
	for _, a := range order.Answers {
		public.Answers = append(public.Answers, Answer{Text: a.Text, Err: a.Err})
	}
	return public
}
