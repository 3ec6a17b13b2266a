package splitwrite

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports dependent writes that do not share a transaction.
var Analyzer = rule.New("splitwrite", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		strayed := map[*trace.Event]bool{}
		for write := range t.Each(trace.Write) {
			if write.Resource.Store != state.Table || write.Twin || write.Resource.Name == "" {
				continue
			}
			if tx := around(write); tx != nil && write.Tx == nil {
				if !strayed[tx] && !tx.Given && !write.GuessedHandle && strays(t, tx, write) {
					findings, strayed[tx] = append(findings, describeStray(tx, write)), true
				}
			} else if p.Contended(write) && (write.Tx != nil || !write.MayBeInTx()) {
				if second := dependent(t, write); second != nil {
					findings = appendPair(findings, describePair(write, second))
				}
			}
		}
	}
	return findings
}

// appendPair keeps one place for each function and table.
func appendPair(findings []finding.Finding, f finding.Finding) []finding.Finding {
	if i := slices.IndexFunc(findings, func(other finding.Finding) bool {
		return other.Func == f.Func && other.Pos.Package == f.Pos.Package && other.Subject == f.Subject
	}); i >= 0 {
		paths := f.Paths
		f = findings[i]
		f.Paths = paths
	}
	return append(findings, f)
}

func around(write *trace.Event) *trace.Event {
	for _, span := range slices.Backward(write.Within) {
		if span.Kind == trace.Begin && span.Resource.Store == state.Table {
			return span
		}
	}
	return nil
}

// strays reports whether a write beside an open transaction is part of the work that it commits.
func strays(t *trace.Trace, tx, write *trace.Event) bool {
	i := slices.IndexFunc(tx.Ends, func(end *trace.Event) bool {
		return end.Kind == trace.Commit && end.Index > write.Index && t.Together(write, end)
	})
	if i < 0 || trace.OtherDatabase(tx, write) || write.Failed != cond.False && t.Meet(t.And(tx.Ends[i].Guard, write.Guard), write.Failed) && logged(t, write) {
		return false
	}
	// A write under a lock of its own, with a compensation, is the inner transaction that cures txlock.
	if slices.ContainsFunc(write.Within, func(lock *trace.Event) bool { return lock.Excludes() && lock.Index > tx.Index }) && undone(t, write, cond.True) {
		return false
	}
	// A transaction that only reads or holds a lock has nothing to roll back; one that is not used at all was meant to.
	used := slices.ContainsFunc(t.Events[tx.Index:tx.Ends[i].Index], func(e *trace.Event) bool { return e.Tx == tx })
	return slices.ContainsFunc(t.Events[tx.Index:tx.Ends[i].Index], func(e *trace.Event) bool {
		return e != write && e.IsAccess() && e.Resource.Store == state.Table && t.Together(e, write) &&
			(!used || e.Tx == tx && (e.Kind == trace.Write || e.RowLock != sqltext.NoLock))
	})
}

func logged(t *trace.Trace, write *trace.Event) bool {
	return slices.ContainsFunc(t.Following(write), func(e *trace.Event) bool { return e.Kind == trace.Log && t.Prompts(write, e.Guard) })
}

// undone reports whether some path on which when holds reverses a write.
func undone(t *trace.Trace, write *trace.Event, when cond.Cond) bool {
	return slices.ContainsFunc(t.After(write), func(e *trace.Event) bool {
		return e.Kind == trace.Write && e.Verb != state.Insert && t.Meet(e.Guard, when) && t.Succeeding(e.Guard) == cond.False
	})
}

// dependent finds a later write that first is incomplete without, and whose failure leaves first standing.
func dependent(t *trace.Trace, first *trace.Event) *trace.Event {
	for _, second := range t.Following(first) {
		if second.Kind != trace.Write || second.Resource.Store != state.Table || second.Actor != first.Actor || second.Failed == cond.False ||
			!isChild(first, second) && !sharesAmount(first, second) || trace.OtherDatabase(first, second) {
			continue
		}
		if first.Tx != nil && (first.Tx.Given || second.Holds(first.Tx) || slices.ContainsFunc(second.Within, func(span *trace.Event) bool { return span.Kind == trace.Begin && first.Holds(span) })) {
			continue
		}
		if first.Verb == state.Insert && (standsAlone(t, first, second) || isIntent(t, first, second)) {
			continue
		}
		if !t.Meet(t.Succeeding(second.Guard), first.Guard) || !t.Together(first, second) || undone(t, first, t.And(second.Guard, second.Failed)) {
			continue
		}
		if t.Prompts(second, t.Fails(trace.Common(first, second))) || !logged(t, second) {
			return second
		}
	}
	return nil
}

// standsAlone reports whether the parent row is found or else created, so that one without children is normal and a retry completes it.
func standsAlone(t *trace.Trace, parent, child *trace.Event) bool {
	return t.Meet(t.Succeeding(child.Guard), t.Succeeding(parent.Guard).Not()) && slices.ContainsFunc(t.Before(parent), func(e *trace.Event) bool {
		return e.Kind == trace.Read && t.Decides(e, parent)
	})
}

// isIntent reports whether the parent row is only a record of intent, whose state is advanced once the rest is done.
func isIntent(t *trace.Trace, parent, child *trace.Event) bool {
	return slices.ContainsFunc(t.After(parent), func(e *trace.Event) bool {
		return e.Verb == state.Set && e.Index > child.Index && slices.ContainsFunc(e.Sets, func(later trace.Assignment) bool {
			initial, _ := parent.Set(later.Column)
			was, known := initial.Value.Constant()
			now, constant := later.Value.Constant()
			return known && constant && was != now && strings.HasPrefix(later.Column, "stat")
		})
	})
}

// isChild reports whether second inserts a row that refers to the one that first inserted.
func isChild(first, second *trace.Event) bool {
	if first.Verb != state.Insert || second.Verb != state.Insert || first.Resource == second.Resource || first.Upsert {
		return false
	}
	return slices.ContainsFunc(second.Sets, func(reference trace.Assignment) bool {
		if origin, ok := reference.Value.Copies(); ok && origin.Event == first {
			return true
		}
		_, constant := reference.Value.Constant()
		return !constant && !second.IsPrimary(reference.Column) && slices.ContainsFunc(first.Sets, func(key trace.Assignment) bool {
			return first.IsPrimary(key.Column) && key.Column == "id" && trace.Same(key.Value, reference.Value)
		})
	})
}

// sharesAmount reports whether one amount, other than a constant, moves a balance in each.
func sharesAmount(first, second *trace.Event) bool {
	return slices.ContainsFunc(first.Sets, func(a trace.Assignment) bool {
		_, constant := a.Value.Constant()
		return a.Sign != 0 && !constant && slices.ContainsFunc(second.Sets, func(b trace.Assignment) bool {
			moves := b.Sign != 0 && (first.Resource != second.Resource || a.Sign != b.Sign && !sameRow(first, second))
			return (moves || second.Verb == state.Insert && a.Sign < 0) && trace.Same(a.Value, b.Value)
		})
	})
}

func sameRow(a, b *trace.Event) bool {
	return len(a.Where) > 0 && len(b.Where) > 0 && trace.Same(a.Where[0].Value, b.Where[0].Value)
}

func describeStray(tx, write *trace.Event) finding.Finding {
	// The fault is where the transaction's handle is at hand and the outer one is used.
	call := trace.Common(tx, write)
	for at := write.Call; at != call && at != nil; at = at.Parent {
		if at.Func.Literal && !at.Generated() {
			call = at
			break
		}
	}
	f := call.Finding(write, finding.Orphan)
	f.Story = fmt.Sprintf("the write to %s (%s) goes through the outer handle while the transaction of %s is open, so it commits alone and survives a rollback",
		write.Label, write.Place(), tx.Place())
	f.Cure = "write through the transaction's handle or context"
	f.Schedule = []finding.Step{tx.Step("A", "begins"), write.Step("A", "writes "+write.Label+", which commits at once"), write.Step("B", "sees that write"), tx.Step("A", "fails, and rolls back the rest")}
	if write.Call.Func.Decl == tx.Call.Func.Decl {
		f.Fix = &finding.Fix{Kind: finding.FixUseTx, At: write.Pos(), Other: tx.Pos()}
	}
	return f
}

func describePair(first, second *trace.Event) finding.Finding {
	f := trace.Common(first, second).Finding(second, finding.Orphan)
	f.Story = fmt.Sprintf("the write to %s (%s) commits before the dependent write to %s (%s), and stays if that fails",
		first.Label, first.Place(), second.Label, second.Place())
	f.Cure = "do both in one transaction"
	f.Schedule = []finding.Step{first.Step("A", "writes "+first.Label+", and commits"), second.Step("A", "fails to write "+second.Label), first.Step("B", "finds the first half alone")}
	return f
}
