package txlock

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports locks that do not cover the transaction whose work they guard.
var Analyzer = rule.New("txlock", doc, judge)

const cure = "lock, begin, commit, then unlock"

func judge(p *engine.Program) []finding.Finding {
	var findings, latent []finding.Finding
	for _, r := range confirm.Races(p) {
		if r.Lock == nil {
			continue
		}
		f := trace.Common(r.Lock, r.Check, r.Act).Client(r.Act).Finding(r.Lock, r.Shape.Damage())
		f.Paths, f.Cure = r.Entries, cure
		p.Lend(r.Act, func(t *trace.Trace) bool {
			switch explained := releasedEarly(t, r, &f) || begunEarly(t, r, &f); {
			case explained && r.Latent:
				latent = append(latent, f)
			case explained:
				findings = append(findings, f)
			}
			return true
		})
	}
	// Where one lock fails in several ways, the one that is no mere risk is told.
	findings = append(findings, latent...)
	for i := range findings {
		first := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Pos == findings[i].Pos })
		findings[i].Damage = findings[first].Damage
	}
	return findings
}

// releasedEarly tells of a lock that is released before the commit, and reports whether it is.
func releasedEarly(t *trace.Trace, r *confirm.Race, f *finding.Finding) bool {
	tx, lock := r.Act.Tx, r.Lock
	for _, unlock := range lock.Ends {
		if r.Latent || unlock.Index < r.Act.Index || (!unlock.Holds(tx) && !tx.Given) {
			continue
		}
		both := t.Succeeding(t.And(r.Act.Guard, unlock.Guard))
		commit := slices.IndexFunc(tx.Ends, func(end *trace.Event) bool {
			return end.Kind == trace.Commit && end.Index > unlock.Index && t.Meet(both, end.Guard)
		})
		if commit < 0 && (len(tx.Ends) > 0 || both == cond.False) {
			continue
		}
		f.Story = fmt.Sprintf("%s is released (%s) before the transaction commits, so the next holder tests %s (%s) without seeing the write at %s",
			lock.Label, unlock.Place(), r.Act.Label, r.Check.Place(), r.Act.Place())
		f.Schedule = []finding.Step{
			r.Act.Step("A", "writes "+r.Act.Label+", not yet committed"), unlock.Step("A", "releases "+lock.Label),
			r.Check.Step("B", "takes it, and does not see A's write"), r.Act.Step("B", "writes too"),
		}
		if commit >= 0 {
			f.Schedule = append(f.Schedule, tx.Ends[commit].Step("A", "commits"))
		}
		return true
	}
	return false
}

// begunEarly tells of a snapshot that is older than the lock, and reports whether it is.
func begunEarly(t *trace.Trace, r *confirm.Race, f *finding.Finding) bool {
	tx, lock := r.Check.Tx, r.Lock
	if tx == nil || tx.Index > lock.Index || (tx.Given && r.Latent) {
		return false
	}
	level := "REPEATABLE READ"
	if tx.Isolation == sqltext.DefaultIsolation {
		level += ", MySQL's default"
	}
	f.Cure, f.Schedule = cure+"; or use READ COMMITTED", []finding.Step{
		tx.Step("B", "begins"), lock.Step("B", "waits for "+lock.Label), r.Act.Step("A", "writes "+r.Act.Label+", commits and unlocks"),
		r.Check.Step("B", "tests a snapshot without A's write"), r.Act.Step("B", "writes too"),
	}
	if r.Latent {
		f.Story = fmt.Sprintf("latent: the transaction begins (%s) before %s is taken, so under %s, one read added in between hides the previous holder's write from the test of %s (%s)",
			tx.Place(), lock.Label, level, r.Act.Label, r.Check.Place())
		return true
	}
	first := firstStatement(t, tx, lock)
	f.Story = fmt.Sprintf("under %s, the statement at %s fixes the snapshot before %s is obtained, so the test of %s (%s) misses the previous holder's write",
		level, first.Place(), lock.Label, r.Act.Label, r.Check.Place())
	f.Schedule[0] = first.Step("B", "fixes its snapshot")
	return true
}

// firstStatement finds the statement that fixes tx's snapshot, which may be the one that takes the lock.
func firstStatement(t *trace.Trace, tx, lock *trace.Event) *trace.Event {
	for _, e := range t.Events[max(tx.Index, 0):max(lock.Index, 0)] {
		// PostgreSQL takes its snapshot at the first statement of any kind, and MySQL at the first plain read.
		if e.Tx == tx && e.IsAccess() && t.Together(e, lock) && ((e.Kind == trace.Read && e.RowLock == sqltext.NoLock) || tx.Isolation == sqltext.RepeatableRead) {
			return e
		}
	}
	return lock
}
