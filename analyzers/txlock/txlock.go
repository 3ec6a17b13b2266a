package txlock

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports locks that do not cover the transaction whose work they guard.
var Analyzer = rule.New("txlock", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings, latent []finding.Finding
	for _, r := range confirm.Races(p) {
		if r.Lock == nil {
			continue
		}
		p.Lend(r.Act, func(t *trace.Trace) bool {
			if f, explained := describe(t, r); explained && r.Latent {
				latent = append(latent, f)
			} else if explained {
				findings = append(findings, f)
			}
			return true
		})
	}
	// A lock that fails today needs no word on how else it could.
	latent = slices.DeleteFunc(latent, func(risk finding.Finding) bool {
		return slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Pos == risk.Pos })
	})
	return append(findings, latent...)
}

// describe reports false if the lock is neither released early nor taken late.
func describe(t *trace.Trace, r *confirm.Race) (finding.Finding, bool) {
	holder := trace.Common(r.Lock, r.Check, r.Act).Client(r.Act)
	f := holder.Finding(r.Lock, r.Shape.Damage())
	switch unlock := earlyRelease(t, r); {
	case begunEarly(r) && (unlock == nil || narrate.SeesSnapshot(r)):
		f.Story = oldSnapshot(t, r, holder)
	case unlock != nil:
		f.Story = fmt.Sprintf("%s is released (%s) before %s commits, so the next holder tests %s (%s) without seeing the write at %s",
			r.Lock.Label, unlock.Place(), transaction(r, holder), r.Act.Label, r.Check.Place(), r.Act.Place())
	default:
		return f, false
	}
	if joinsOuter(r) {
		f.Story += "; the inner transaction only joins the outer one"
	}
	f.Level, f.Schedule, f.Paths, f.Cure = harm.OfRace(t, r), narrate.Schedule(r), narrate.Titles(r.Entries), cure(r, holder)
	return f, true
}

// earlyRelease finds a release of the lock that comes before the commit, or gives nil.
func earlyRelease(t *trace.Trace, r *confirm.Race) *trace.Event {
	tx := r.Act.Tx
	for _, unlock := range r.Lock.Ends {
		if r.Latent || unlock.Index < r.Act.Index || (!unlock.Holds(tx) && !tx.Given) {
			continue
		}
		both := t.Succeeding(t.And(r.Act.Guard, unlock.Guard))
		commitsLater := slices.ContainsFunc(tx.Ends, func(end *trace.Event) bool {
			return end.Kind == trace.Commit && end.Index > unlock.Index && t.Meet(both, end.Guard)
		})
		if commitsLater || (len(tx.Ends) == 0 && both != cond.False) {
			return unlock
		}
	}
	return nil
}

// begunEarly reports whether the check's transaction is older than the lock.
func begunEarly(r *confirm.Race) bool {
	tx := r.Check.Tx
	return tx != nil && tx.Index <= r.Lock.Index && (!tx.Given || !r.Latent)
}

// oldSnapshot tells of a snapshot that is older than the lock.
func oldSnapshot(t *trace.Trace, r *confirm.Race, holder *trace.Call) string {
	tx, lock := r.Check.Tx, r.Lock
	level := "REPEATABLE READ"
	if tx.Isolation == sqltext.DefaultIsolation {
		level += ", MySQL's default"
	}
	if r.Latent {
		return fmt.Sprintf("latent: %s begins (%s) before %s is taken, so under %s, one read added in between hides "+
			"the previous holder's write from the test of %s (%s)",
			transaction(r, holder), narrate.Begun(tx, r.Act), lock.Label, level, r.Act.Label, r.Check.Place())
	}
	return fmt.Sprintf("under %s, the statement at %s fixes the snapshot of %s before %s is obtained, "+
		"so the test of %s (%s) misses the previous holder's write",
		level, firstStatement(t, tx, lock).Place(), transaction(r, holder), lock.Label, r.Act.Label, r.Check.Place())
}

// firstStatement finds the statement that fixes tx's snapshot, which may be the one that takes the lock.
func firstStatement(t *trace.Trace, tx, lock *trace.Event) *trace.Event {
	for _, e := range t.Events[max(tx.Index, 0):max(lock.Index, 0)] {
		if e.Tx != tx || !e.IsAccess() || !t.Together(e, lock) {
			continue
		}
		// PostgreSQL takes its snapshot at the first statement of any kind, and MySQL at the first plain read.
		if (e.Kind == trace.Read && e.RowLock == sqltext.NoLock) || tx.Isolation == sqltext.RepeatableRead {
			return e
		}
	}
	return lock
}

// outerOpener is the decorator or the middleware that has begun the transaction, or nil if the lock's holder has.
func outerOpener(r *confirm.Race, holder *trace.Call) *trace.Call {
	if opener := narrate.Opener(r.Act.Tx, r.Act); opener.Func.Decl != holder.Func.Decl {
		return opener
	}
	return nil
}

func transaction(r *confirm.Race, holder *trace.Call) string {
	if opener := outerOpener(r, holder); opener != nil {
		return "the transaction of " + opener.Name()
	}
	return "the transaction"
}

// joinsOuter reports whether the code begins a transaction under the lock, which is only the one that is open already.
// Either the library joins them, or the program's helper that has begun the first is called again.
func joinsOuter(r *confirm.Race) bool {
	helper := trace.Common(r.Act.Tx, r.Act)
	for call := r.Act.Call; call != nil && call.First > r.Lock.Index; call = call.Parent {
		if call != helper && call.Func == helper.Func {
			return true
		}
	}
	return r.Lock.Joins
}

func cure(r *confirm.Race, holder *trace.Call) string {
	text := "lock, begin, commit, then unlock"
	switch opener, begun := outerOpener(r, holder), narrate.Begun(r.Act.Tx, r.Act); {
	case opener == nil:
	case joinsOuter(r):
		text += fmt.Sprintf(": run this outside %s (%s), so that the inner transaction is a real one", opener.Name(), begun)
	default:
		text += fmt.Sprintf(": take the lock before %s begins (%s), or run this outside it and begin under the lock", opener.Name(), begun)
	}
	if r.Cures(confirm.OneTransaction(sqltext.ReadCommitted)) {
		text += "; or use READ COMMITTED"
	}
	return text
}
