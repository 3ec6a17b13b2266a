package confirm

import (
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/store"
	"github.com/racevet/racevet/internal/trace"
)

// actor is a slice as the model runs it. Its operations are its steps, after one that begins an implied transaction.
type actor struct {
	store.Actor
	*candidate.Slice
	rival *candidate.Slice
	// check and act are the operations of the pair. check is store.None for a rival that only writes.
	check, act int
	// inner is the operation of a read of the act's own table within its statement, or store.None.
	inner int
	// asked finds what each open variable is about.
	asked map[cond.Var][]asking
	// alone has a bit for each operation that happens while no result is other than when the actor runs alone.
	alone uint64
}

// asking ties a variable to an operation.
type asking struct {
	op       int
	question *candidate.Question // nil for whether it fails
	// flips has a bit for each of the rival's operations that changes the answer, among those in known.
	flips, known uint64
}

// implied is the operation that begins the transaction of one statement, or one that the trace has lost sight of.
const implied = 0

func opOf(s *candidate.Slice, e *trace.Event) int {
	if i := slices.IndexFunc(s.Steps, func(step candidate.Step) bool { return step.Event == e }); i >= 0 {
		return i + 1
	}
	return store.None
}

// actor prepares one side to be run on the duel's engine.
func (d *duel) actor(side int) *actor {
	if d.actors[side] == nil {
		d.actors[side] = newActor(d.slices[side], d.slices[1-side])
	}
	a := d.actors[side]
	if a.Against == nil || d.relatesByEngine {
		a.Against = d.relations(side)
	}
	a.Ops = append(a.Ops[:0], store.Op{Kind: store.Begin, Span: store.None})
	if a.inner == store.None {
		a.Ops[implied].Isolation = sqltext.ReadCommitted
	}
	for i := range a.Steps {
		a.Ops = append(a.Ops, d.op(a, &a.Steps[i]))
	}
	a.Switches = a.switches()
	return a
}

func newActor(s, rival *candidate.Slice) *actor {
	a := &actor{Slice: s, rival: rival, check: opOf(s, s.Check), act: opOf(s, s.Act), inner: store.None, alone: 1 << implied}
	a.asked = map[cond.Var][]asking{}
	for i := range s.Steps {
		step := &s.Steps[i]
		if a.inner == store.None && step.Query != nil && step.Subquery == s.Act && step.Resource == s.Act.Resource {
			a.inner = i + 1
		}
		if step.When.Holds(func(v cond.Var) bool { return s.Alone[v] }) {
			a.alone |= 1 << (i + 1)
		}
		a.noteQuestions(i+1, step)
	}
	a.Happens = a.happens
	a.Actor.Fails = func(results []store.Result) bool { return s.Fails.Holds(a.answers(results)) }
	return a
}

// relations relates each of a side's operations to each of its rival's.
func (d *duel) relations(side int) [][]store.Relation {
	own, rival := d.slices[side].Steps, d.slices[1-side].Steps
	against := slices.Collect(slices.Chunk(make([]store.Relation, (len(own)+1)*(len(rival)+1)), len(rival)+1))
	for i := range own {
		for j := range rival {
			against[i+1][j+1] = d.relation(side, own[i].Event, rival[j].Event)
		}
	}
	return against
}

// switches lists the places where an interruption can open the gap: after the check, before the act, before the first wait for
// a lock or a row, which may come after the snapshot, and before the act's commit, which may come after an unlock.
func (a *actor) switches() []int {
	firstWait := slices.IndexFunc(a.Ops, func(op store.Op) bool {
		return op.Kind == store.Lock || op.Kind == store.Write || op.RowLock >= sqltext.ForShare
	})
	points := []int{firstWait, a.check + 1, a.act, a.act + 1}
	for i, op := range a.Ops {
		if (op.Kind == store.Lock && i < a.act) || (op.Kind == store.Commit && op.Span == a.Ops[a.act].Span) {
			points = append(points, i)
		}
	}
	if a.Ops[a.act].Span != store.None {
		points = append(points, len(a.Ops)-1)
	}
	slices.Sort(points)
	return slices.DeleteFunc(slices.Compact(points), func(i int) bool { return i <= implied || i >= len(a.Ops) })
}

var kinds = map[trace.Kind]store.Kind{
	trace.Read: store.Read, trace.Write: store.Write, trace.Lock: store.Lock, trace.Unlock: store.Unlock,
	trace.Begin: store.Begin, trace.Commit: store.Commit, trace.Rollback: store.Rollback, trace.Spawn: store.Work, trace.Outside: store.Work,
}

func (d *duel) op(a *actor, step *candidate.Step) store.Op {
	op := store.Op{Kind: kinds[step.Kind], Span: store.None}
	switch step.Kind {
	case trace.Begin:
		if op.Isolation = step.Isolation; a.Act.Query != nil && a.Act.IsDocument() {
			op.Isolation = sqltext.RepeatableRead // snapshots, and the first writer wins
		}
	case trace.Unlock, trace.Commit, trace.Rollback:
		if op.Span = opOf(a.Slice, step.Start); op.Span == store.None { // it ends several, and is listed for another
			op.Kind = store.Work
		}
	case trace.Lock:
		op.Span, op.Shared, op.UntilCommit = opOf(a.Slice, step.Tx), step.Shared, step.UntilCommit
	case trace.Read, trace.Write:
		d.describeAccess(a, step, &op)
	default:
	}
	return op
}

func (d *duel) describeAccess(a *actor, step *candidate.Step, op *store.Op) {
	if step.Resource.Store != state.Table {
		op.Inserts = step.Verb == state.Claim || step.Verb == state.Insert
		op.Upsert = op.Inserts
		return
	}
	op.Span, op.RowLock, op.Absent = opOf(a.Slice, step.Tx), step.RowLock, step.Looks && a.Alone[step.MissingVar]
	if step.Looks && step.Kind == trace.Write {
		op.Kind, op.RowLock = store.Read, sqltext.ForUpdate
	}
	op.Inserts, op.Upsert = step.Verb == state.Insert, step.Upsert
	if reload := step.Reload(a.Check); reload != nil {
		op.Expects = max(opOf(a.Slice, reload), 0)
	}
	inStatement := a.inner != store.None && (step.Subquery == a.Act || step.Event == a.Act)
	// On SQLite any transaction would end the race, so there it takes a handle that may be one, and not just a caller out of sight.
	mayBeInTx := step.GuessedHandle || (step.MayBeInTx() && d.engine != schema.SQLite)
	if step.Tx == nil && (inStatement || (mayBeInTx && d.protects(candidate.Maybe))) {
		op.Span = implied
	}
	// MySQL locks what a write reads, unless the level is READ COMMITTED.
	if step.Subquery != nil && d.engine == schema.MySQL && (step.Tx == nil || step.Tx.Isolation != sqltext.ReadCommitted) {
		op.RowLock = max(op.RowLock, sqltext.ForShare)
	}
}

func (a *actor) noteQuestions(op int, step *candidate.Step) {
	if step.FailedVar != candidate.NoVar {
		a.asked[step.FailedVar] = append(a.asked[step.FailedVar], asking{op: op})
	}
	for i := range step.Questions {
		q := &step.Questions[i]
		a.asked[q.Variable] = append(a.asked[q.Variable], asking{op: op, question: q})
	}
}

// isFlipped reports whether one of the rival's writes that an operation has seen changes the answer to a question.
func (a *actor) isFlipped(q *asking, seen uint64) bool {
	for op := range store.Each(seen &^ q.known) {
		if op != implied && a.flips(a.rival.Steps[op-1].Event, &a.Steps[q.op-1], q.question) {
			q.flips |= 1 << op
		}
	}
	q.known |= seen
	return seen&q.flips != 0
}

func (a *actor) flips(write *trace.Event, step *candidate.Step, q *candidate.Question) bool {
	// The state is at the edge of the pair's own test. A count that is at its bound is not at zero as well.
	isFar := step.Event == a.Check && a.Test != nil && a.Test.Relation != trace.Absent && a.OwnRows && q.Variable != a.Test.Variable
	if isFar || write.Kind != trace.Write || write.Resource != step.Resource {
		return false
	}
	// What a relative write returns has passed the edge if another like it came first.
	return (step.Looks && q.FlippedBy(write)) || (step.Kind == trace.Write && q.Outrun(write))
}

// answers gives the value of each open variable, after some results.
func (a *actor) answers(results []store.Result) func(cond.Var) bool {
	return func(v cond.Var) bool {
		all := a.asked[v]
		for i := range all {
			asked := &all[i]
			switch result := &results[asked.op]; {
			case asked.question == nil:
				if result.Failed {
					return true
				}
			case result.Missed && asked.question.Relation == trace.Absent:
				return true
			case result.Missed, result.Saw != 0 && a.isFlipped(asked, result.Saw):
				return !asked.question.Answer
			}
		}
		return a.Alone[v]
	}
}

func (a *actor) happens(op int, results []store.Result) bool {
	if op == a.act && a.inner != store.None && (results[a.inner].Saw != 0 || results[a.inner].Failed) && a.Shape != candidate.Sequence {
		return false
	}
	if op == implied || !isDisturbed(results[:op]) {
		return a.alone&(1<<op) != 0
	}
	return a.Steps[op-1].When.Holds(a.answers(results))
}

func isDisturbed(results []store.Result) bool {
	for i := range results {
		if r := &results[i]; r.Failed || r.Missed || r.Saw != 0 {
			return true
		}
	}
	return false
}

// outcome is what one actor has done in a run.
type outcome struct {
	// durable is when its act was committed, or 0.
	durable int
	// stale says that its check did not see the rival's act.
	stale bool
	// dropped says that its act matched nothing, and that the code never asks.
	dropped bool
	// won says that its caller is told that it has done the act.
	won bool
	// spent has a bit for each effect that it has had, and that only one should.
	spent uint64
	// replaced says that it has found the rival's row, and deleted it.
	replaced bool
}

func (a *actor) outcome(results []store.Result, rival *actor) outcome {
	act := results[a.act]
	o := outcome{durable: act.Durable, dropped: act.Missed && !a.Heeded && a.Act.Verb != state.Insert}
	o.stale = a.check != store.None && results[a.check].Ran && results[a.check].Saw&(1<<rival.act) == 0
	for _, q := range a.Steps[a.act-1].Questions { // the number that it gets back tells it that it has lost
		if a.Heeded && act.Saw != 0 && q.Outrun(rival.Act) {
			o.durable = 0
		}
	}
	refused := a.Refused.Holds(a.answers(results))
	o.dropped = o.dropped && !refused
	o.won = !refused && (o.durable != 0 || o.dropped)
	for i := range a.Steps {
		step := &a.Steps[i]
		result := results[i+1]
		if step.Spent && result.Durable != 0 {
			o.spent |= 1 << i
		}
		makesRoom := step.Verb == state.Delete && step.Resource == a.Act.Resource && a.Act.Verb == state.Insert
		o.replaced = o.replaced || (makesRoom && result.Durable != 0 && !o.stale)
	}
	return o
}
