package sqlstep

// Which statements are moves:
//
//   - Each query and each write is one.
//   - BEGIN is none, unless it takes SQLite's write lock.
//   - COMMIT and ROLLBACK are one if the transaction has written or locked. Otherwise nobody can observe them.
//   - A write with a subquery is two if it stands alone: the statement, and its implicit commit. A rival can get between
//     those on a real server, which is how INSERT ... SELECT ... WHERE count < n oversells.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/racetest/internal/sched"
)

// Conn follows one connection. Like the connection, it is for one goroutine at a time.
type Conn struct {
	Pool   *Pool
	Engine *Engine
	// Session is the answer to the engine's SessionID.
	Session string
	// Patient says that SQLite was given a busy timeout.
	Patient bool
	// LocksReads says that a write locks what its subqueries read, as on MySQL above READ COMMITTED.
	LocksReads bool
	// Exec runs a statement on the connection, unscheduled.
	Exec func(ctx context.Context, sql string) error
	// Abort ends the open transaction. It is called from another goroutine, and the connection is of no use afterwards.
	Abort func()

	tx *transaction
	// foreign says that a transaction is open which no actor began. manual says that one may be.
	foreign, manual bool
}

type transaction struct {
	access   sched.Access
	ended    func()
	snapshot bool // a plain read has fixed what it sees
	changed  bool
	implicit bool // racetest has put it around one statement
	writer   writer
}

// Result is how a statement ended.
type Result struct {
	// Reply is for the timeline.
	Reply string
	// Rows counts the rows that were changed or returned.
	Rows int64
	Err  error
}

// Operation is a statement whose turn has come.
type Operation struct {
	conn      *Conn
	caller    *sched.Caller
	database  *database
	turn      *sched.Turn
	statement Statement
	kind      kind
	access    sched.Access // its own tables, without the snapshot
}

// Unscheduled must be told of each statement that runs for no actor.
func (c *Conn) Unscheduled(sql string) {
	switch verb(sql) {
	case "begin", "start", "commit", "end", "rollback", "abort":
		if k := classify(sql); k != partialRollback {
			c.endTransaction()
			c.foreign = k == begin
		}
	case "set", "lock", "xa":
		c.manual = c.manual || manualPattern.MatchString(sql)
	}
}

// Start waits for a statement's turn. If there is no error, the adapter sends the statement and calls Finish.
func (c *Conn) Start(caller *sched.Caller, statement Statement) (*Operation, error) {
	op := &Operation{conn: c, caller: caller, statement: statement, kind: classify(statement.SQL)}
	err := op.start()
	if err != nil && op.kind == rollback {
		return op, nil // Even an order that has been given up must free its locks.
	}
	if err != nil && op.kind == commit {
		_ = c.Exec(context.Background(), "ROLLBACK") // If this fails, there is no transaction left.
		c.endTransaction()
	}
	return op, err
}

func (op *Operation) start() (err error) {
	c, ctx := op.conn, op.caller.Context()
	if c.foreign {
		return op.caller.Refuse(errors.New("the statement is in a transaction that no actor began; actors need a pool, not a shared transaction"))
	}
	if op.database, err = c.Pool.open(op.caller, c.Engine); err != nil {
		return err
	}
	tables, err := op.database.currentCatalog(ctx, c.Engine)
	if err != nil {
		return op.caller.Refuse(err)
	}
	touched := tables.footprint(op.statement.SQL, op.kind)
	if op.turn, err = op.caller.Take(op.step(touched)); err != nil {
		op.turn = nil
		return err
	}
	if op.turn.Fault != 0 {
		return op.injectFault()
	}

	if op.caller.Compares() && op.mayChange(touched) {
		if err := op.database.watch(op.caller, tables, op.statement.SQL, op.kind, touched); err != nil {
			op.turn.Done("", sched.Unchanged)
			return err
		}
	}
	c.manual = c.manual || manualPattern.MatchString(op.statement.SQL)
	alone := c.tx == nil && !c.manual && !c.LocksReads
	if alone && op.kind == write && op.hasSubquery() && c.Exec(ctx, "BEGIN") == nil {
		op.beginTransaction()
		c.tx.implicit = true
	}
	return nil
}

func (op *Operation) hasSubquery() bool {
	return selectPattern.MatchString(strings.ToLower(op.statement.SQL))
}

// mayChange leaves out a SELECT that only takes a lock with no table, such as pg_advisory_lock.
func (op *Operation) mayChange(touched footprint) bool {
	onlyLocks := verb(op.statement.SQL) == "select" && len(touched.named) == 0
	return op.kind == write || touched.routine || (op.kind == unknown && !onlyLocks)
}

func (op *Operation) step(touched footprint) sched.Step {
	c := op.conn
	step := sched.Step{
		Text: op.statement.Text, Verb: strings.ToUpper(verb(op.statement.SQL)), Target: op.statement.Text,
		Access: touched.access(op.kind),
	}
	if c.Engine.blocked != nil {
		step.Blocked = func(ctx context.Context) (bool, error) {
			return c.Engine.blocked(ctx, op.database.admin, c.Session, op.statement)
		}
	}
	switch op.kind {
	case begin, setting:
		step.Target, step.Unordered = "", !eagerPattern.MatchString(op.statement.SQL)
		step.Access = sched.Access{Store: store, Writes: []string{writeLock}}
	case commit, rollback, partialRollback:
		step.Target, step.Access = "", sched.Access{Store: store}
		if c.tx != nil {
			step.Access.Add(c.tx.access)
		}
		step.Unordered = len(step.Access.Writes) == 0
		if op.kind == commit && !step.Unordered && !c.tx.implicit {
			step.Faults = sched.FailSQL | sched.LoseReply
		}
	default:
		if op.mayChange(touched) {
			step.Faults = sched.FailSQL
		}
		if c.Engine == SQLite && op.kind != read {
			step.Access.Add(sched.Access{Store: store, Writes: []string{writeLock}})
		}
		op.access = step.Access
		if c.tx != nil && !c.tx.snapshot {
			// It may fix the transaction's snapshot, of all tables.
			step.Access.Add(sched.Access{Store: store, Reads: []string{sched.Everything}})
		}
	}
	return step
}

func (op *Operation) injectFault() error {
	reply, effect, err := "injected failure", sched.Unchanged, error(nil)
	if op.kind == commit {
		reply += ", rolled back"
		end := "ROLLBACK"
		if op.turn.Fault == sched.LoseReply {
			reply, effect, end = "committed, but the reply is lost", sched.Changed, "COMMIT"
		}
		err = op.conn.Exec(op.caller.Context(), end)
	}
	op.turn.Done(reply, effect)
	return errors.Join(sched.ErrInjected, err)
}

// Finish reports the statement's result. It returns the error of an implicit commit.
func (op *Operation) Finish(result Result) error {
	c := op.conn
	if op.turn == nil {
		c.endTransaction()
		return nil
	}
	effect := op.effect(result)
	switch {
	case op.kind == begin && result.Err == nil:
		op.beginTransaction()
	case op.kind == commit, op.kind == rollback:
		c.endTransaction()
	case c.tx != nil && op.access.Store != "":
		c.tx.access.Add(op.access)
		c.tx.changed = c.tx.changed || effect == sched.Changed
		c.tx.snapshot = c.tx.snapshot || op.kind == read
		op.noteInWriter(result)
	}
	if slices.Contains([]string{"create", "alter", "drop"}, verb(op.statement.SQL)) {
		op.database.forgetCatalog()
	}
	if result.Err != nil {
		result.Reply = "error: " + result.Err.Error()
	}
	op.turn.Done(result.Reply, effect)
	if c.tx == nil || !c.tx.implicit {
		return nil
	}
	if result.Err != nil {
		return c.finishImplicit(op.caller, Statement{SQL: "ROLLBACK", Text: "ROLLBACK (implicit)"})
	}
	return c.finishImplicit(op.caller, Statement{SQL: "COMMIT", Text: "COMMIT (implicit)"})
}

func (c *Conn) finishImplicit(caller *sched.Caller, end Statement) error {
	op, err := c.Start(caller, end)
	if err != nil {
		return err
	}
	for {
		if err = c.Exec(context.Background(), end.SQL); !op.Retry(err) {
			_ = op.Finish(Result{Err: err}) // It has no implicit commit of its own.
			if op.kind == rollback {
				return nil // The statement's own error is the one to report.
			}
			return err
		}
	}
}

func (op *Operation) effect(result Result) sched.Effect {
	tx := op.conn.tx
	switch {
	case IsConflict(result.Err):
		return sched.Unchanged
	case op.kind == write && result.Err == nil && result.Rows == 0 && strings.HasSuffix(result.Reply, " changed"):
		return sched.Lost
	case tryLockPattern.MatchString(strings.ToLower(op.statement.SQL)):
		if result.Reply == "false" || result.Reply == "0" {
			return sched.Lost
		}
		if strings.HasSuffix(result.Reply, " found") {
			return sched.Unchanged // The adapter cannot see the answer.
		}
	case op.kind == commit && tx != nil && !tx.changed:
		return sched.Unchanged
	case op.kind != write && op.kind != unknown && op.kind != commit:
		return sched.Unchanged
	}
	return sched.Changed
}

func (op *Operation) beginTransaction() {
	op.conn.endTransaction()
	op.conn.tx = &transaction{ended: op.caller.Transaction(op.conn.Abort)}
}

func (c *Conn) endTransaction() {
	if c.tx != nil {
		c.tx.ended()
		c.tx.writer.end()
		c.tx = nil
	}
}

// Changed spells the reply to a write.
func Changed(rows int64) Result { return Result{Reply: fmt.Sprint(rows, " changed"), Rows: rows} }
