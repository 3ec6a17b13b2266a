package splitwrite

import (
	_ "embed"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports dependent writes that do not share a transaction.
var Analyzer = rule.New("splitwrite", doc, judge)

// The rule injects one failure into one actor, and asks whether a write is left standing alone. stray.go asks it
// of a write beside an open transaction, and pair.go of two writes that no transaction holds.
// An exemption's comment names, in brackets, the folder in testdata/splitwrite that fails without it.

func judge(p *engine.Program) []finding.Finding {
	var causes narrate.Causes[cause]
	for t := range p.Traces() {
		// A transaction has one finding, and so has a function that lacks one.
		strayed, split := map[*trace.Event]bool{}, map[*trace.Call]bool{}
		for write := range t.Each(trace.Write) {
			if write.Resource.Store != state.Table || write.Twin || write.Verb == state.NoVerb {
				continue
			}
			// Which handle a statement uses shows even where its text does not. [unreadtext]
			if tx := openBeside(write); tx != nil {
				if s := (stray{t, tx, write}); !strayed[tx] && (p.Config.Strict || !write.GuessedHandle) && s.survives() && !p.Preempted(t, write) {
					causes.Add(cause{pos: write.Site(), resource: write.Resource}, s.describe())
					strayed[tx] = true
				}
				continue
			}
			unknown := write.InUnknownTx() // [unknownhandle]
			// Set-up that fails stops the program before anyone sees its rows. [seeding]
			if !changesRows(write) || (!p.Serves(write) && !isBesideServer(write)) || (unknown && !p.Config.Strict) {
				continue
			}
			if w, ok := splitPair(p, t, write); ok && !split[w.call()] {
				f := w.describe()
				causes.Add(cause{pos: f.Pos, resource: w.second.Resource, damage: f.Damage}, f)
				split[w.call()] = true
			}
		}
	}
	return causes.Findings()
}

// cause is one place to change: a statement that uses the outer handle in whatever transaction, or a function that lacks one.
type cause struct {
	pos      finding.Pos
	resource trace.Resource
	damage   finding.Damage
}

// isBesideServer reports whether a step of set-up has a goroutine of its own, whose failure the program outlives. [latestart]
func isBesideServer(e *trace.Event) bool {
	entry := e.Call.Entry
	return entry.Kind == trace.Background && entry.Spawn != nil && entry.Concurrent() && e.Actor == nil
}

// changesRows reports whether e is a statement that writes to a known table.
func changesRows(e *trace.Event) bool {
	return e.Kind == trace.Write && e.Resource.Store == state.Table && e.Resource.Name != "" && !e.Twin
}

// compensated reports whether, in the runs where failing holds, a write that no success needs follows on write's table.
//
//	if err := db.Create(&child).Error; err != nil {
//		db.Delete(&parent)
func compensated(t *trace.Trace, write, last *trace.Event, failing cond.Cond) bool {
	later := t.After(write)
	// A retry makes the write again, and whatever follows that is about the new one. [retried]
	if retry := slices.IndexFunc(later, func(e *trace.Event) bool { return e.Statement() == write.Statement() }); retry >= 0 {
		later = later[:retry]
	}
	return slices.ContainsFunc(later, func(e *trace.Event) bool {
		return e.Kind == trace.Write && t.Meet(e.Guard, failing) && !t.Meet(t.Succeeding(e.Guard), last.Guard)
	})
}
