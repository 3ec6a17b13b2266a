package txlock

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
	"github.com/racevet/racevet/internal/window"
)

//go:embed doc.go
var doc string

// Analyzer reports locks that do not cover the transaction whose work they guard.
var Analyzer = rule.New("txlock", doc, judge)

const cure = "lock, begin, commit, then unlock"

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		for act := range t.Each(trace.Write) {
			if act.Tx == nil || act.Resource.Store != state.Table || !act.Locked() || !p.Contended(act) {
				continue
			}
			for _, w := range window.Of(p, t, act) {
				if f, ok := judgeWindow(t, w); ok {
					findings = append(findings, f)
					break
				}
			}
		}
	}
	return findings
}

// judgeWindow reports a window only if every lock that spans it fails.
func judgeWindow(t *trace.Trace, w window.Window) (f finding.Finding, ok bool) {
	for _, lock := range slices.Backward(trace.Spanning(w.Check, w.Act)) {
		if lock.Assumed || lock.Once || lock.Claimed && len(lock.Ends) == 0 {
			return f, false
		}
		if f, ok = releasedEarly(t, w, lock); ok {
			continue
		}
		if f, ok = begunEarly(t, w, lock); !ok {
			return f, false
		}
	}
	return f, ok
}

func releasedEarly(t *trace.Trace, w window.Window, lock *trace.Event) (finding.Finding, bool) {
	tx := w.Act.Tx
	for _, unlock := range lock.Ends {
		if unlock.Index < w.Act.Index || !unlock.Holds(tx) && !tx.Given {
			continue
		}
		both := t.Succeeding(t.And(w.Act.Guard, unlock.Guard))
		commit := slices.IndexFunc(tx.Ends, func(end *trace.Event) bool {
			return end.Kind == trace.Commit && end.Index > unlock.Index && t.Meet(both, end.Guard)
		})
		if commit < 0 && (len(tx.Ends) > 0 || both == cond.False) {
			continue
		}
		f := trace.Common(lock, w.Check, w.Act).Client(w.Act).Finding(lock, w.Shape.Damage())
		f.Story = fmt.Sprintf("%s is released (%s) before the transaction commits, so the next holder tests %s (%s) without seeing the write at %s",
			lock.Label, unlock.Place(), w.Act.Label, w.Check.Place(), w.Act.Place())
		f.Cure, f.Schedule = cure, []finding.Step{
			w.Act.Step("A", "writes "+w.Act.Label+", not yet committed"), unlock.Step("A", "releases "+lock.Label),
			w.Check.Step("B", "takes it, and does not see A's write"), w.Act.Step("B", "writes too"),
		}
		if commit >= 0 {
			f.Schedule = append(f.Schedule, tx.Ends[commit].Step("A", "commits"))
		}
		return f, true
	}
	return finding.Finding{}, false
}

func begunEarly(t *trace.Trace, w window.Window, lock *trace.Event) (finding.Finding, bool) {
	tx := w.Check.Tx
	if tx == nil || tx.Given || tx.Index > lock.Index || !window.Snapshots(tx, w.Check) || w.Check.RowLock != sqltext.NoLock {
		return finding.Finding{}, false
	}
	first := window.FirstRead(t, tx, lock)
	if first == nil && lock.Tx == tx && lock.UntilCommit {
		if first = lock; tx.Isolation != sqltext.RepeatableRead {
			return finding.Finding{}, false
		}
	}
	level := "REPEATABLE READ"
	if tx.Isolation == sqltext.DefaultIsolation {
		level += ", MySQL's default"
	}
	f := trace.Common(lock, w.Check, w.Act).Client(w.Act).Finding(lock, w.Shape.Damage())
	f.Cure, f.Schedule = cure+"; or use READ COMMITTED", []finding.Step{
		tx.Step("B", "begins"), lock.Step("B", "waits for "+lock.Label), w.Act.Step("A", "writes "+w.Act.Label+", commits and unlocks"),
		w.Check.Step("B", "tests a snapshot without A's write"), w.Act.Step("B", "writes too"),
	}
	if first == nil {
		f.Story = fmt.Sprintf("latent: the transaction begins (%s) before %s is taken, so under %s, one read added in between hides the previous holder's write from the test of %s (%s)",
			tx.Place(), lock.Label, level, w.Act.Label, w.Check.Place())
		return f, true
	}
	f.Story = fmt.Sprintf("under %s, the statement at %s fixes the snapshot before %s is obtained, so the test of %s (%s) misses the previous holder's write",
		level, first.Place(), lock.Label, w.Act.Label, w.Check.Place())
	f.Schedule[0] = first.Step("B", "fixes its snapshot")
	return f, true
}
