// Package window finds the gaps between a read and a write that depends on it, in which another
// actor can make the read untrue. Several rules judge such gaps, and one gap belongs to one rule.
package window

import (
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Shape is the way in which an act depends on its check.
type Shape uint8

// The shapes.
const (
	Absence  Shape = iota // nothing is there, so it is created
	Bound                 // a count or an amount is within a limit, so it is moved toward it
	Claim                 // something is free or unused, so it is marked or consumed
	Revision              // the new value is computed from the old
	Sequence              // the next number is computed from the highest
)

// Damage is the harm that two actors in one window do.
func (s Shape) Damage() finding.Damage {
	return [...]finding.Damage{
		Absence: finding.Duplicate, Bound: finding.LimitExceeded, Claim: finding.UsedTwice,
		Revision: finding.LostUpdate, Sequence: finding.Duplicate,
	}[s]
}

// Window is a check and its act that the store itself does not keep together. Locks are for the rules to weigh.
type Window struct {
	Check, Act *trace.Event
	Shape      Shape
	// Column is the column at stake, where there is one.
	Column string
	// Key lists the columns of the unique key that would close the window, where one would.
	Key []string
	// Fixed lists the columns that the check compares with constants, to whose rows the key should be limited.
	Fixed []string
	// Only names the one engine on which the window is open, where the code may run on several.
	Only string
}

// Of lists the windows that end in a write, nearest check first. It is empty if a check that
// the store protects repeats the decision.
func Of(p *engine.Program, t *trace.Trace, act *trace.Event) []Window {
	if act.Kind != trace.Write || act.Resource.Name == "" || act.Resource.Store == state.Memory {
		return nil
	}
	var windows []Window
	var nearer []*candidate
	for _, check := range t.Before(act) {
		if check.Kind != trace.Read {
			continue
		}
		c := &candidate{Program: p, t: t, check: check, act: act}
		w, found := c.find()
		if found && !slices.ContainsFunc(nearer, func(again *candidate) bool { return again.supersedes(w) }) {
			windows = append(windows, w)
		}
		if c.settled {
			break
		}
		nearer = append(nearer, c)
	}
	if len(windows) > 0 && t.Elected(act) {
		return nil
	}
	return windows
}

func (c *candidate) find() (Window, bool) {
	switch c.act.Resource.Store {
	case state.Table:
		w, found := c.inTable()
		return w, found && !c.closedByDatabase(&w)
	case state.Keys:
		return c.inKey()
	}
	return Window{}, false
}

// supersedes reports whether c's read, which is nearer to the act, does the work of a window's check.
func (c *candidate) supersedes(w Window) bool {
	switch {
	case c.act.Resource.Store != state.Table:
		return w.Shape == Revision && c.act.Value.From(c.check) && c.check.Element() == w.Check.Element()
	case w.Column == "" || !c.t.Examines(c.check, schema.Canon(w.Column)):
		return false
	}
	return len(trace.Spanning(c.check, c.act)) > 0 || c.isolated(&w)
}

// candidate is a read and a later write of one resource.
type candidate struct {
	*engine.Program
	t          *trace.Trace
	check, act *trace.Event
	// settled says that this check is protected, so that earlier ones only save work.
	settled bool
}

func (c *candidate) window(shape Shape, column string) (Window, bool) {
	return Window{Check: c.check, Act: c.act, Shape: shape, Column: column}, true
}

// matters reports whether passing a test has a consequence beyond the act itself.
func (c *candidate) matters(test trace.Test) bool {
	return c.t.Tells(test, c.act) || c.t.Gated(test, c.act) != nil
}

// admitsAbsent reports whether finding nothing is what lets the act happen.
func admitsAbsent(test trace.Test) bool {
	return test.Relation == trace.Absent && test.IfTrue && !test.IfFalse
}

func admitsPresent(test trace.Test) bool {
	return test.Relation == trace.Absent && test.IfFalse && !test.IfTrue
}

// direction is +1 if a Less admits the act while the read's value is low, -1 while it is high, and 0 if that is unclear.
func direction(test trace.Test) int {
	if test.Relation != trace.Less || test.IfTrue == test.IfFalse {
		return 0
	}
	sign := test.X.Slope(test.Read) - test.Y.Slope(test.Read)
	if test.IfFalse {
		sign = -sign
	}
	return max(-1, min(1, sign))
}

// otherSide is what a test compares the read's value with.
func otherSide(test trace.Test) *trace.Term {
	if test.X.From(test.Read) {
		return test.Y
	}
	return test.X
}

// falsifies reports whether, once value is stored, an Equal gives the answer that refuses the act.
func falsifies(test trace.Test, value *trace.Term) bool {
	if test.Relation != trace.Equal || test.IfTrue == test.IfFalse {
		return false
	}
	compared, comparedKnown := otherSide(test).Constant()
	stored, storedKnown := value.Constant()
	switch {
	case !comparedKnown:
		return test.IfTrue && storedKnown && test.Strict // a token is matched, and then blanked
	case !storedKnown:
		_, copies := value.Copies()
		return test.IfTrue && otherSide(test).IsZero() && test.Strict && (!copies || !value.Varies())
	}
	return (normal(compared) == normal(stored)) == test.IfFalse
}

// normal spells alike the constants that a database takes for the same.
func normal(constant string) string {
	switch constant {
	case "false", "null", "":
		return "0"
	case "true":
		return "1"
	}
	return constant
}
