package narrate

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Schedule tells a race's witness. It keeps the steps that a reader needs: the checks and the acts, the locks that
// fail to part them, their transactions, and the first thing that both should not have done. A is who moves first.
func Schedule(r *confirm.Race) (steps []finding.Step) {
	tale := &teller{Race: r, lines: linesOf(r.Pair, r.Lost), seesSnapshot: SeesSnapshot(r)}
	witness := r.Witness()
	tale.rivalIsA = witness[0].IsRival
	for _, move := range witness {
		text := tale.tell(move)
		if text == "" {
			continue
		}
		actor := "B"
		if move.IsRival == tale.rivalIsA {
			actor = "A"
		}
		step := move.Step.Step(actor, text)
		if move.Kind == trace.Begin || move.Kind == trace.Commit {
			opener := Opener(move.Start, move.Of.Act)
			step = opener.Step(actor, opener.PosOf(move.Event), text)
		}
		steps = append(steps, step)
	}
	return steps
}

// Unguarded tells a check and an act that nothing holds together, as on a variable.
func Unguarded(pair candidate.Pair) []finding.Step {
	lines := linesOf(pair, "")
	return []finding.Step{
		pair.Check.Step("A", lines.check[0]), pair.Check.Step("B", lines.check[1]),
		pair.Act.Step("B", lines.act[0]), pair.Act.Step("A", lines.act[1]),
	}
}

type teller struct {
	*confirm.Race
	lines    lines
	rivalIsA bool
	// checks, acts and spends count those that have been told.
	checks, acts, spends int
	// spent and snapshot say of each actor, the rival second, that such a step has been told.
	spent, snapshot [2]bool
	// seesSnapshot says that a check misses a committed write, and committed that such a commit has been told.
	seesSnapshot, committed bool
}

// tell words a move, or gives "" for one that the reader can do without.
func (t *teller) tell(m confirm.Move) string {
	switch {
	case m.Event == m.Of.Check:
		return t.check()
	case m.Event == m.Of.Act:
		return t.act(m)
	case m.Kind == trace.Lock, m.Kind == trace.Unlock:
		return t.lock(m)
	case m.Kind == trace.Begin, m.Kind == trace.Commit:
		return t.transaction(m)
	case m.Spent && !m.Failed && !m.Missed && once(&t.spent, m):
		if t.spends++; t.spends > 1 {
			return effect(m.Event) + " a second time"
		}
		return effect(m.Event)
	case t.seesSnapshot && fixesSnapshot(m) && m.IsRival == t.rivalIsA && once(&t.snapshot, m):
		return "reads " + m.Label + ", which fixes its snapshot"
	}
	return ""
}

// once reports whether an actor comes to a kind of step for the first time.
func once(told *[2]bool, m confirm.Move) bool {
	flag := &told[0]
	if m.IsRival {
		flag = &told[1]
	}
	first := !*flag
	*flag = true
	return first
}

func (t *teller) check() string {
	t.checks++
	text := t.lines.check[min(t.checks, 2)-1]
	switch {
	case t.acts == 0:
		return text
	case t.committed:
		return text + ", in its old snapshot"
	}
	return text + ", as that write is not committed"
}

func (t *teller) act(m confirm.Move) string {
	switch {
	case t.RivalOnlyWrites() && m.IsRival:
		return overwritten(m.Event, cmp.Or(t.Lost, t.Column))
	case t.RivalOnlyWrites() && t.Shape == candidate.Revision:
		return "writes it without that change"
	}
	if t.acts++; m.Missed {
		return "finds nothing left to change, and goes on all the same"
	}
	if m.Failed {
		return "fails to write " + Resource(m.Event) + ", too late"
	}
	return t.lines.act[min(t.acts, 2)-1]
}

func (t *teller) lock(m confirm.Move) string {
	switch lock := m.Start; {
	case lock.Assumed || !m.Of.Act.Holds(lock) || (t.Lock == nil && t.Vain == nil):
		return ""
	case m.Kind == trace.Unlock && t.Lock != nil && t.acts == 1:
		return "releases " + lock.Label
	case m.Kind == trace.Unlock:
		return ""
	case t.Lock != nil || m.IsRival == t.rivalIsA || t.Vain.Resource != lock.Resource:
		return "takes " + lock.Label
	case t.Apart() && !lock.Distributed:
		return "takes " + lock.Label + " in another process"
	default:
		return "takes " + lock.Label + " under another key"
	}
}

// transaction tells of the transactions that matter: one that overlaps a lock, or that fixes a snapshot, or that other code has begun.
func (t *teller) transaction(m confirm.Move) string {
	tx, s := m.Start, m.Of
	if tx.Implicit || s.Check == nil || tx != s.Act.Tx || (tx != s.Check.Tx && t.Lock == nil) || tx.Resource.Store != state.Table {
		return ""
	}
	opener := Opener(tx, s.Act)
	isOthers := opener.Func.Decl != trace.Common(s.Check, s.Act).Client(s.Act).Func.Decl
	switch {
	case m.Kind == trace.Commit:
		t.committed = true
		if t.Lock != nil || (t.seesSnapshot && t.acts < 2) {
			return "commits"
		}
	case isOthers:
		return "begins a transaction in " + opener.Name()
	case t.Lock != nil:
		return "begins a transaction"
	}
	return ""
}

// fixesSnapshot reports whether a move is a plain read ahead of the check in its transaction.
func fixesSnapshot(m confirm.Move) bool {
	check := m.Of.Check
	if check == nil || m.Kind != trace.Read || m.Tx == nil || m.Tx != check.Tx {
		return false
	}
	return m.Index < check.Index && m.RowLock == sqltext.NoLock
}

// SeesSnapshot reports whether, in the witness, a check misses a write that is committed by then.
func SeesSnapshot(r *confirm.Race) bool {
	moves := r.Witness()
	commit := slices.IndexFunc(moves, func(m confirm.Move) bool { return m.Kind == trace.Commit && m.Start == m.Of.Act.Tx })
	return commit >= 0 && slices.ContainsFunc(moves[commit:], func(m confirm.Move) bool { return m.Event == m.Of.Check })
}

// effect words what an event does.
func effect(e *trace.Event) string {
	switch {
	case e.Kind == trace.Spawn:
		return "starts a goroutine"
	case e.Kind == trace.Outside && e.Part != nil:
		return "sends on a channel"
	case e.Kind == trace.Outside && e.Label == "":
		return "calls out"
	case e.Kind == trace.Outside:
		return "calls " + e.Label
	case e.Verb == state.Insert:
		return "inserts into " + Resource(e)
	}
	if e.Query != nil {
		if i := slices.IndexFunc(e.Sets, func(set trace.Assignment) bool { return set.Sign != 0 }); i >= 0 {
			return moves(e.Sets[i].Sign) + " " + Resource(e) + "." + e.Sets[i].Name
		}
	}
	return moves(e.Sign) + " " + Resource(e)
}

func moves(sign int) string {
	switch {
	case sign > 0:
		return "raises"
	case sign < 0:
		return "lowers"
	}
	return "writes"
}
