package racepgx

import (
	"context"
	"database/sql/driver"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/racevet/racevet/racetest/internal/sched"
	"github.com/racevet/racevet/racetest/internal/sqlstep"
)

// stepsKey finds a connection's sqlstep.Conn in its custom data.
const stepsKey = "racetest"

// tracer parks a statement when it starts. A tracer cannot return an error, so to fail a statement it hands
// pgx a context that has ended with that error.
type tracer struct{ pool sqlstep.Pool }

type operationKey struct{}

// operation is a step between its start and its end.
type operation struct {
	*sqlstep.Operation
	caller  *sched.Caller
	release func()
}

func (t *tracer) steps(conn *pgconn.PgConn) *sqlstep.Conn {
	if steps, ok := conn.CustomData()[stepsKey].(*sqlstep.Conn); ok {
		return steps
	}
	socket := conn.Conn()
	steps := &sqlstep.Conn{
		Pool: &t.pool, Engine: sqlstep.Postgres, Session: strconv.Itoa(int(conn.PID())),
		Exec:  func(ctx context.Context, sql string) error { return conn.Exec(ctx, sql).Close() },
		Abort: func() { _ = socket.Close() }, // The server then rolls back.
	}
	conn.CustomData()[stepsKey] = steps
	return steps
}

func (t *tracer) start(ctx context.Context, conn *pgx.Conn, statement func() sqlstep.Statement) context.Context {
	steps := t.steps(conn.PgConn())
	caller := sched.Find(ctx, &t.pool.Store)
	if caller == nil {
		steps.Unscheduled(statement().SQL)
		return context.WithValue(ctx, operationKey{}, (*operation)(nil))
	}
	op, err := steps.Start(caller, statement())
	ctx, cancel := context.WithCancel(ctx)
	if err != nil {
		cancel()
		return context.WithValue(failed{ctx, err}, operationKey{}, (*operation)(nil))
	}
	// The statement must end when its order is given up, even if the actor has dropped its context.
	stop := context.AfterFunc(caller.Context(), cancel)
	return context.WithValue(ctx, operationKey{}, &operation{op, caller, func() { stop() }})
}

func (t *tracer) end(ctx context.Context, result sqlstep.Result) {
	op, _ := ctx.Value(operationKey{}).(*operation)
	if op == nil || op.Operation == nil {
		return
	}
	op.release()
	if err := op.Finish(result); err != nil {
		_ = op.caller.Refuse(fmt.Errorf("the statement failed as it committed, which pgx lets no hook report: %w", err))
	}
	op.Operation = nil
}

// failed is a context that has ended with an error of its own.
type failed struct {
	context.Context
	err error
}

func (f failed) Err() error { return f.err }

func inline(sql string, args []any) sqlstep.Statement {
	var values []driver.NamedValue
	for _, arg := range args {
		switch arg := arg.(type) {
		case pgx.QueryExecMode, pgx.QueryResultFormats, pgx.QueryResultFormatsByOID:
		case pgx.NamedArgs:
			for _, name := range slices.Sorted(maps.Keys(arg)) {
				values = append(values, driver.NamedValue{Name: name, Value: arg[name]})
			}
		default:
			values = append(values, driver.NamedValue{Value: arg})
		}
	}
	return sqlstep.Inline(sql, values)
}

// resultOf has only the count, since a tracer is not shown the rows.
func resultOf(tag pgconn.CommandTag, err error) sqlstep.Result {
	switch {
	case err != nil:
		return sqlstep.Result{Err: err}
	case tag.Select():
		return sqlstep.Result{Reply: fmt.Sprint(tag.RowsAffected(), " found"), Rows: tag.RowsAffected()}
	case tag.Insert(), tag.Update(), tag.Delete():
		return sqlstep.Changed(tag.RowsAffected())
	}
	return sqlstep.Result{}
}

func (t *tracer) TraceQueryStart(ctx context.Context, conn *pgx.Conn, data pgx.TraceQueryStartData) context.Context {
	return t.start(ctx, conn, func() sqlstep.Statement { return inline(data.SQL, data.Args) })
}

func (t *tracer) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, data pgx.TraceQueryEndData) {
	t.end(ctx, resultOf(data.CommandTag, data.Err))
}

// TraceBatchStart makes one step of a batch, which is sent as a whole.
func (t *tracer) TraceBatchStart(ctx context.Context, conn *pgx.Conn, data pgx.TraceBatchStartData) context.Context {
	return t.start(ctx, conn, func() sqlstep.Statement {
		var statements, texts []string
		for _, query := range data.Batch.QueuedQueries {
			statements, texts = append(statements, query.SQL), append(texts, inline(query.SQL, query.Arguments).Text)
		}
		return sqlstep.Statement{SQL: strings.Join(statements, "\n;"), Text: strings.Join(texts, "; ")}
	})
}

func (t *tracer) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}

func (t *tracer) TraceBatchEnd(ctx context.Context, _ *pgx.Conn, data pgx.TraceBatchEndData) {
	t.end(ctx, sqlstep.Result{Err: data.Err})
}

func (t *tracer) TraceCopyFromStart(ctx context.Context, conn *pgx.Conn, data pgx.TraceCopyFromStartData) context.Context {
	return t.start(ctx, conn, func() sqlstep.Statement { return inline("COPY "+data.TableName.Sanitize()+" FROM STDIN", nil) })
}

func (t *tracer) TraceCopyFromEnd(ctx context.Context, _ *pgx.Conn, data pgx.TraceCopyFromEndData) {
	result := sqlstep.Changed(data.CommandTag.RowsAffected())
	result.Err = data.Err
	t.end(ctx, result)
}
