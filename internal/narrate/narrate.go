// Package narrate puts a race into words: its schedule, and the one finding that stands for all its places.
//
// Each rule words its own story and cure. What they have in common is here.
package narrate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/trace"
)

// Causes gathers findings by the thing to change. C identifies that thing.
type Causes[C comparable] struct {
	order  []C
	places map[C][]finding.Place
}

// Add records one place of a cause.
func (c *Causes[C]) Add(cause C, place finding.Place) {
	if c.places == nil {
		c.places = map[C][]finding.Place{}
	}
	if c.places[cause] == nil {
		c.order = append(c.order, cause)
	}
	c.places[cause] = append(c.places[cause], place)
}

// Findings gives one finding for each cause. It stands at the first of the places that do most harm.
func (c *Causes[C]) Findings() (findings []finding.Finding) {
	for _, cause := range c.order {
		places := finding.Merge(c.places[cause])
		slices.SortStableFunc(places, func(a, b finding.Place) int { return cmp.Compare(urgency(b), urgency(a)) })
		findings = append(findings, finding.Join(places))
	}
	return findings
}

func urgency(p finding.Place) int {
	if p.Level == finding.Error {
		return 1
	}
	return 0
}

// Titles names some entries, each once.
func Titles(entries []*trace.Entry) (titles []string) {
	for _, entry := range entries {
		if title := entry.Title(); !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	return titles
}

// List joins words as in "a, b and c".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// Resource names what an event touches.
func Resource(e *trace.Event) string {
	if e.Label == trace.AnyKey {
		return "a key"
	}
	return e.Label
}

// Opener is the function that puts a transaction around an event: the decorator or the middleware, and not its helper.
func Opener(tx, e *trace.Event) *trace.Call {
	if tx.Given {
		return tx.Author()
	}
	return trace.Common(tx, e).Client(e)
}

// Begun is the place at which the Opener begins a transaction.
func Begun(tx, e *trace.Event) string { return Opener(tx, e).PosOf(tx).Cite() }

// Columns names the columns by which a statement picks its rows, but for those that are held against constants.
func Columns(e *trace.Event) (names []string) {
	if e.Query == nil {
		return nil
	}
	for _, p := range e.Where {
		if p.Op == "=" && !p.Value.IsConstant() && !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}
