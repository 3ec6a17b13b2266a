package checkact

// A reader who sees a lock or a transaction around the code will doubt the finding. This file says why that protection fails.

import (
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// whyUnprotected explains the protection that is already there. It is empty if there is none.
func (r race) whyUnprotected() string {
	if r.Vain != nil {
		return r.whyLockFails()
	}
	if r.Act.Resource.Store != state.Table {
		return ""
	}
	switch locks := r.Check.RowLock == sqltext.ForUpdate; {
	case locks && r.Check.Tx == nil:
		return "FOR UPDATE outside a transaction ends with its statement"
	case locks && r.Act.Verb == state.Insert:
		return "FOR UPDATE does not lock rows that are not there yet"
	case r.missesUnheeded() && r.conditionalWrite() != "":
		return "the second " + r.statement() + " matches no row, which goes unnoticed"
	case !r.inOneTransaction():
		return ""
	case narrate.SeesSnapshot(r.Race):
		return "an earlier read of the transaction fixes its snapshot before the wait for a row lock"
	case r.Act.Tx.Isolation == sqltext.DefaultIsolation:
		return "a transaction at the default isolation level does not keep the other out"
	}
	return "a transaction at this isolation level does not keep the other out"
}

// lockFault is the reason why a lock around the check and the act lets the rival in.
type lockFault uint8

const (
	oneProcess lockFault = iota // it is a mutex, and the rival is in another process
	notTaken                    // the rival does not take it
	wrongKey                    // each takes it under a key of its own
)

func (r race) lockFault() lockFault {
	switch {
	case r.Apart() && !r.Vain.Distributed && !r.Act.InProcess:
		return oneProcess
	case !r.Rival.HoldsLike(r.Vain):
		return notTaken
	}
	return wrongKey
}

func (r race) whyLockFails() string {
	lock := r.Vain.Label
	switch r.lockFault() {
	case oneProcess:
		if r.Rival.Call.Entry.Root != r.Act.Call.Entry.Root {
			return fmt.Sprintf("%s keeps out only this process, and %s runs in another", lock, r.Rival.Call.Entry.Title())
		}
		return lock + " keeps out only this process, and the program has replicas"
	case notTaken:
		return fmt.Sprintf("the write at %s, from %s, is not under %s", r.Rival.Place(), r.Rival.Call.Entry.Title(), lock)
	}
	own, contested := r.lockedBy(), r.contested()
	if own == "" || contested == "" {
		return fmt.Sprintf("they can hold %s (%s) at once, under two keys", lock, r.Vain.Place())
	}
	stake := "check"
	if r.Shape == candidate.Bound {
		stake = "limit"
	}
	return fmt.Sprintf("%s (%s) is per %s, and the %s is per %s", lock, r.Vain.Place(), own, stake, contested)
}

// lockedBy names the part of the lock's key that each caller has of its own, by the column in which the act has it.
func (r race) lockedBy() string {
	for _, part := range r.Vain.Key.Parts() {
		if r.Slice().Agrees(part) == candidate.Yes {
			continue
		}
		if name := columnOf(r.Act, part); name != "" {
			return name
		}
		if part.Op == trace.OpField || part.Op == trace.OpResult {
			return part.Text
		}
		for _, e := range r.t.Events[:r.Check.Index] {
			if e.Resource != r.Act.Resource && loadsByKey(e, part) {
				return "row of " + e.Label
			}
		}
		return "caller"
	}
	return ""
}

// columnOf names the column to which a write gives a value, or by which it picks its row.
func columnOf(write *trace.Event, v *trace.Term) string {
	if write.Query == nil {
		return ""
	}
	if i := slices.IndexFunc(write.Sets, func(set trace.Assignment) bool { return v.Holds(set.Value) && !set.Value.IsConstant() }); i >= 0 {
		return write.Sets[i].Name
	}
	if i := slices.IndexFunc(write.Where, func(p trace.Predicate) bool { return v.Holds(p.Value) && !p.Value.IsConstant() }); i >= 0 {
		return write.Where[i].Name
	}
	return ""
}

// contested names what the two have in common, and so what a lock must be keyed by. It is empty if that is the whole table.
func (r race) contested() string {
	if r.Act.Resource.Store != state.Table {
		return narrate.Resource(r.Act)
	}
	columns := narrate.Columns(r.Check)
	if len(columns) == 1 && r.Check.IsPrimary(columns[0]) {
		return r.Check.Label + "." + columns[0]
	}
	return narrate.List(columns)
}

func (r race) inOneTransaction() bool { return r.Act.InOwnTx() && r.Check.Tx == r.Act.Tx }

// missesUnheeded reports whether the second act matches nothing, and its actor goes on.
func (r race) missesUnheeded() bool {
	return r.Act.Verb != state.Insert && slices.ContainsFunc(r.Witness(), func(m confirm.Move) bool { return m.Event == m.Of.Act && m.Missed })
}

func (r race) statement() string {
	return map[state.Verb]string{state.Insert: "INSERT", state.Set: "UPDATE", state.Delete: "DELETE"}[r.Act.Verb]
}
