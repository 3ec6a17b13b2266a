package why

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// call is one thing that the line does to a store, with all who come to it.
type call struct {
	pos    finding.Pos
	action string
	// serving names the entries that are actors, setUp those that run before them, and unseen any others.
	serving, setUp, unseen []string
	// census is set for a call that no trace has read.
	census *finding.StoreCall
}

// calls lists the line's store calls, by position.
func (q *Inquiry) calls() (calls []*call) {
	var counted []finding.StoreCall
	for _, program := range q.programs {
		counted = append(counted, program.StoreCalls...)
		for t := range program.Traces() {
			for _, e := range t.Events {
				if t.Entry.Solo || e.Twin || !q.isAsked(e) {
					continue
				}
				c := &call{pos: e.Site(), action: actionOf(e)}
				if i := slices.IndexFunc(calls, c.isLike); i >= 0 {
					c = calls[i]
				} else {
					calls = append(calls, c)
				}
				c.reachedBy(e, program.Serves(e))
			}
		}
	}
	traced := len(calls) > 0
	for _, counted := range finding.MergeStoreCalls(counted) {
		if q.region.holds(counted.Pos) && (counted.Status == finding.Unjudged || !traced) {
			calls = append(calls, &call{pos: counted.Pos, action: "calls a store", census: &counted})
		}
	}
	slices.SortStableFunc(calls, func(a, b *call) int { return a.pos.Compare(b.pos) })
	return calls
}

func (c *call) isLike(other *call) bool { return c.pos == other.pos && c.action == other.action }

func (c *call) reachedBy(e *trace.Event, serves bool) {
	switch title := e.Call.Entry.FullTitle(); {
	case serves:
		c.serving = append(c.serving, title)
	case e.Call.Entry.Guarded:
		c.unseen = append(c.unseen, title)
	default:
		c.setUp = append(c.setUp, title)
	}
}

var (
	kindActions = map[trace.Kind]string{
		trace.Read: "reads", trace.Write: "writes", trace.Lock: "takes", trace.Unlock: "releases",
		trace.Begin: "begins", trace.Commit: "commits", trace.Rollback: "rolls back",
	}
	verbActions = map[state.Verb]string{state.Insert: "inserts into", state.Delete: "deletes from", state.Claim: "claims"}
)

func actionOf(e *trace.Event) string {
	action := kindActions[e.Kind]
	if e.Kind == trace.Write && (e.Resource.Store == state.Table || e.Verb == state.Claim) {
		action = cmp.Or(verbActions[e.Verb], action)
	}
	return cmp.Or(action, "uses") + " " + cmp.Or(e.Label, "what racevet could not read")
}

// NearbyLines lists the lines of the file, nearest to the one asked about, that call a store.
func (q *Inquiry) NearbyLines(limit int) (nearby []int) {
	for _, program := range q.programs {
		for _, c := range program.StoreCalls {
			if c.Pos.Package == q.region.pkgPath && c.Pos.File == q.region.file && !slices.Contains(nearby, c.Pos.Line) {
				nearby = append(nearby, c.Pos.Line)
			}
		}
	}
	distance := func(line int) int { return max(line-q.region.to, q.region.from-line) }
	slices.SortStableFunc(nearby, func(a, b int) int { return distance(a) - distance(b) })
	return slices.Sorted(slices.Values(nearby[:min(limit, len(nearby))]))
}
