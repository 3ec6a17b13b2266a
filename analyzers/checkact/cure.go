package checkact

// A cure on a table is the first of a list that fits the code and that ends the race in the model of the store.
// The list starts with those that take no waiting.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

func (r race) cure() string {
	switch mended := r.mendLock(); {
	case mended != "":
		return mended
	case r.countsFailures():
		return "count each attempt before it is tried, in one step with the test of the limit, and take it back if it succeeds"
	case r.Act.Resource.Store != state.Table:
		return r.keyCure()
	case r.Shape == candidate.Claim && r.Act.Verb == state.Insert:
		return fmt.Sprintf("make the insert (%s) first, and go on only if it adds a row", r.Act.Place())
	case r.Act.IsDocument():
		return r.documentCure()
	}
	for _, cure := range []func() string{r.uniqueKey, r.relativeWrite, r.conditionalWrite, r.transaction, r.lockCheckedRows, r.lockParent} {
		if text := cure(); text != "" {
			return text + r.whyNoKey()
		}
	}
	return r.newLock() + r.whyNoKey()
}

// countsFailures reports whether the act is made only for a caller who is then refused, as a count of wrong guesses is.
// The guess has been tried by then, so no cure of the write alone holds the limit.
func (r race) countsFailures() bool {
	if r.Shape != candidate.Bound || r.Act.Verb == state.Delete {
		return false
	}
	counts := r.t.Succeeding(r.Act.Guard)
	return counts != cond.False && r.t.Implies(counts, r.t.Succeeding(r.t.Fails(trace.Common(r.Check, r.Act))))
}

// mendLock puts right the lock that is there, if that is enough.
func (r race) mendLock() string {
	if r.Vain == nil || (r.Act.InOwnTx() && !r.Act.Tx.Holds(r.Vain)) { // it would have to move out of the transaction too
		return ""
	}
	switch r.lockFault() {
	case wrongKey:
		if r.contested() == "" {
			return "give the lock one key for all callers"
		}
		return "key the lock by " + r.contested()
	case notTaken:
		if r.RivalOnlyWrites() { // the database can keep that out, with no change to the rival
			return ""
		}
		end := "write"
		if r.Rival.InOwnTx() {
			end = "whole transaction"
		}
		check := r.RivalSlice().Check.Place()
		return cmp.Or(r.uniqueKey(), fmt.Sprintf("take %s around the check at %s and its %s too", r.Vain.Label, check, end))
	default:
		return ""
	}
}

// relativeWrite lets the database do a sum.
func (r race) relativeWrite() string {
	if r.Shape != candidate.Revision || r.sum() == "" {
		return ""
	}
	if r.Act.Whole {
		return fmt.Sprintf("write only %s, and let the UPDATE compute it: %s", r.Column, r.sum())
	}
	return "let the UPDATE compute it: " + r.sum()
}

// sum spells the act as a relative update. It is empty unless the act stores the loaded number plus or minus an amount.
func (r race) sum() string {
	set, _ := r.Act.Set(schema.Canon(r.Column))
	sign, change := set.Value.Shift()
	if sign == 0 || change.From(r.Check) || !r.writesRowRead() {
		return ""
	}
	amount, known := change.Constant()
	if !known {
		amount = "?"
	}
	return fmt.Sprintf("%s = %[1]s %s %s", r.Column, map[int]string{+1: "+", -1: "-"}[sign], amount)
}

// writesRowRead reports whether the act picks its row only by what the check has looked up or loaded.
// Otherwise its statement cannot repeat the test or the sum, which may be about another row.
func (r race) writesRowRead() bool {
	return !slices.ContainsFunc(r.Act.Where, func(p trace.Predicate) bool {
		isLookedUp := slices.ContainsFunc(r.Check.Where, func(by trace.Predicate) bool { return p.Value.Holds(by.Value) })
		picks := p.Op == "=" && (r.Act.IsPrimary(p.Column) || r.Check.Filters(p.Column))
		return picks && !p.Value.IsConstant() && !isLookedUp && !p.Value.From(r.Check)
	})
}

func (r race) conditionalWrite() string {
	isTested := r.Shape != candidate.Absence && r.Test != nil
	if !isTested || !r.writesRowRead() || !r.Cures(confirm.ConditionalWrite()) {
		return ""
	}
	switch set, _ := r.Act.Set(schema.Canon(r.Column)); {
	case r.Act.Verb == state.Delete:
		return fmt.Sprintf("go on only if the DELETE (%s) removes a row", r.Act.Place())
	case r.missesUnheeded():
		return fmt.Sprintf("go on only if the UPDATE (%s) changes a row", r.Act.Place())
	case r.Shape == candidate.Bound && r.sum() != "":
		return fmt.Sprintf("write %s with the test in the UPDATE's WHERE, and go on only if it changes a row", r.sum())
	case r.Column == "" || (r.Shape == candidate.Bound && set.Value.From(r.Check)):
		return ""
	}
	cure := fmt.Sprintf("repeat the test of %s in the WHERE of the UPDATE (%s), and go on only if it changes a row", r.Column, r.Act.Place())
	if early := r.writeAhead(); early != nil {
		cure += fmt.Sprintf("; make it before the write to %s (%s)", early.Label, early.Place())
	}
	return cure
}

// writeAhead finds a write to another table that a loser has already committed when it comes to the act. It is nil if there is none.
func (r race) writeAhead() *trace.Event {
	for _, step := range r.Slice().Steps {
		isBetween := r.Check.Index < step.Index && step.Index < r.Act.Index
		isOther := step.Kind == trace.Write && step.Resource.Store == state.Table && step.Resource != r.Act.Resource
		if isBetween && isOther && (r.Act.Tx == nil || step.Tx != r.Act.Tx) && r.t.Together(step.Event, r.Act) {
			return step.Event
		}
	}
	return nil
}

// transaction is the cure on SQLite, which lets one transaction write at a time and has no row locks.
func (r race) transaction() string {
	if r.Act.Engines != schema.SQLite || !r.Cures(confirm.OneTransaction(sqltext.DefaultIsolation)) {
		return ""
	}
	return "do both in one transaction"
}

func (r race) lockCheckedRows() string {
	if r.Shape == candidate.Absence || r.Act.Verb == state.Insert || !r.Cures(confirm.LockCheckedRows()) {
		return ""
	}
	if r.Shape == candidate.Claim && r.Check.Subquery == r.Act {
		return "end the subquery with FOR UPDATE SKIP LOCKED"
	}
	if r.Check.Aggregate != "" { // PostgreSQL refuses FOR UPDATE beside an aggregate
		return cmp.Or(r.lockParent(), fmt.Sprintf("select the rows FOR UPDATE (%s) and count them in Go%s", r.Check.Place(), r.andTransaction()))
	}
	return fmt.Sprintf("read %s FOR UPDATE (%s)%s", r.Check.Label, r.Check.Place(), r.andTransaction())
}

// andTransaction asks for the transaction that a row lock needs, if there is none.
func (r race) andTransaction() string {
	if r.inOneTransaction() {
		return ""
	}
	return ", in one transaction with the " + r.statement()
}

func (r race) lockParent() string {
	row, read := r.parent()
	switch {
	case row == "":
		return ""
	case read != nil && read.Tx == r.Check.Tx && read.Index < r.Check.Index && r.Cures(confirm.LockParent(read)):
		return fmt.Sprintf("read %s FOR UPDATE (%s)%s", row, read.Place(), r.andTransaction())
	case !r.inOneTransaction() && r.Cures(confirm.LockParent(nil)):
		return fmt.Sprintf("do both in one transaction, and first read %s FOR UPDATE", row)
	case r.inOneTransaction() && r.Cures(confirm.LockParent(nil)):
		return fmt.Sprintf("read %s FOR UPDATE before the check", row)
	case r.inOneTransaction() && !r.isRepeated() && r.Cures(confirm.LockParentFirst()):
		opener := narrate.Opener(r.Act.Tx, r.Act)
		return fmt.Sprintf("read %s FOR UPDATE as the first statement of the transaction that %s begins", row, opener.Name())
	}
	return ""
}

// isRepeated reports whether one transaction makes the act for several things, which are not known as it begins.
func (r race) isRepeated() bool {
	return r.inOneTransaction() && r.Check.Loop != r.Act.Tx.Loop && !r.Act.Tx.Given
}

// parent names a row that all the checked rows refer to, and gives the code's own read of it, if there is one.
func (r race) parent() (row string, read *trace.Event) {
	for _, p := range r.Check.Where {
		if p.Op != "=" || p.Value.IsConstant() || (r.Check.IsPrimary(p.Column) && !p.Joined && len(narrate.Columns(r.Check)) == 1) {
			continue
		}
		for _, e := range slices.Backward(r.t.Events[:r.Act.Index]) {
			if e.Resource != r.Act.Resource && loadsByKey(e, p.Value) && r.t.Together(e, r.Act) {
				return "the row of " + e.Label, e
			}
		}
		if table := r.tables.referredToBy(p.Name); row == "" && table != "" {
			row = "the row of " + table
		}
	}
	return row, nil
}

// loadsByKey reports whether e reads the one row whose primary key is a value.
func loadsByKey(e *trace.Event, key *trace.Term) bool {
	if e.Kind != trace.Read || e.Resource.Store != state.Table || e.Query == nil || e.Many {
		return false
	}
	if origin, copies := key.Copies(); copies && origin.Event == e {
		return e.IsPrimary(origin.Column)
	}
	return slices.ContainsFunc(e.Where, func(p trace.Predicate) bool {
		return p.Op == "=" && e.IsPrimary(p.Column) && trace.Same(p.Value, key)
	})
}

// newLock is the cure where the database has no row to hold.
func (r race) newLock() string {
	lock, around := "one lock", "both"
	if r.Apart() {
		lock = "one advisory or distributed lock"
	}
	if r.contested() != "" && !r.isRepeated() {
		lock += ", keyed by " + r.contested() + ","
	}
	if r.inOneTransaction() {
		around = "the whole transaction that " + narrate.Opener(r.Act.Tx, r.Act).Name() + " begins"
	} else if r.Act.InOwnTx() {
		around = "both, until the commit"
	}
	if !r.Apart() {
		around += ", an advisory one if there are replicas"
	}
	return "hold " + lock + " around " + around
}

func (r race) documentCure() string {
	switch {
	case len(r.Key) > 0:
		return "add a unique index on " + strings.Join(r.Key, ", ") + r.limitedTo("documents")
	case r.OwnRows:
		return r.newLock()
	case r.Shape == candidate.Revision && r.sum() != "":
		return "change " + r.Column + " with $inc"
	case r.Act.Verb == state.Delete:
		return "go on only if the delete removes a document"
	}
	return "repeat what was read of " + cmp.Or(r.Column, "the document") + " in the update's filter, and go on only if a document matches"
}

func (r race) keyCure() string {
	key := narrate.Resource(r.Act)
	switch isMiss := r.Test != nil && r.Test.Relation == trace.Absent; {
	case r.Act.InProcess && r.Act.Tx != nil:
		return "do both in one writing transaction"
	case r.Act.InProcess && r.Act.Verb == state.Add:
		return "change the number first and test the result, or hold one lock around both"
	case r.Act.InProcess:
		return "hold one lock around both, or use one call of the cache that does both and act on its result"
	case r.Act.Verb == state.Delete && r.Act.Part == nil:
		return "read it with GETDEL, or go on only if the DEL returns 1"
	case r.Act.Verb == state.Delete, r.Act.Verb == state.Remove:
		return "go on only if the removal returns 1"
	case r.Shape == candidate.Claim && r.Act.Verb == state.Insert:
		return "add the member in place of the test, and go on only if that returns 1"
	case r.Shape == candidate.Claim && (isMiss || r.Act.Verb == state.Claim):
		return "use SET NX in place of the test, and go on only if it sets the key"
	case r.Act.Verb == state.Add && r.Act.Sign < 0:
		return "lower " + key + " first and test the number that DECR returns, or do both in one script"
	case r.Act.Verb == state.Add:
		return "raise " + key + " first and test the number that INCR returns, or do both in one script"
	}
	return "do both in one script, or under WATCH of " + key + " with MULTI"
}
