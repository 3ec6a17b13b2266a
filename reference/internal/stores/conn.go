package stores

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"github.com/racevet/racevet/reference/internal/explore"
)

// waits is the timeline's word for a statement that the engine blocks.
const waits = "waits"

type connector struct {
	server   server
	database string
}

func (c connector) Driver() driver.Driver { return c.server.Driver() }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	session, err := c.server.connect(ctx, c.database)
	if err != nil {
		return nil, err
	}
	return &conn{session: session, server: c.server}, nil
}

// conn makes a step of every statement, and of the end of every transaction that has written.
// BEGIN and the end of a read-only transaction are only noted: no other actor can observe them.
type conn struct {
	*session
	server server
	tx     *transaction
}

// Prepare is refused, since a prepared statement would run outside the scheduler.
func (c *conn) Prepare(string) (driver.Stmt, error) {
	return nil, fmt.Errorf("prepared statements: %w", errors.ErrUnsupported)
}

func (c *conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (result driver.Result, err error) {
	if explore.Take(ctx, explore.Step{Text: inline(query, args), Faults: []explore.Fault{explore.Fail}}) == explore.Fail {
		explore.Reply(ctx, explore.ErrInjected.Error())
		return nil, explore.ErrInjected
	}
	if c.tx != nil {
		c.tx.wrote = true
	}
	err = c.perform(ctx, func() (err error) {
		result, err = c.session.ExecContext(ctx, c.server.rebind(query), args)
		return err
	})
	if err != nil {
		return nil, err
	}
	changed, err := result.RowsAffected()
	if err == nil {
		explore.Reply(ctx, fmt.Sprintf("%d changed", changed))
	}
	return result, err
}

func (c *conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	explore.Take(ctx, explore.Step{Text: inline(query, args)})
	var rows *table
	err := c.perform(ctx, func() (err error) {
		rows, err = fetch(ctx, c.session, c.server.rebind(query), args)
		return err
	})
	if err != nil {
		return nil, err
	}
	explore.Reply(ctx, rows.String())
	return rows, nil
}

// perform runs a statement, and marks the errors with which the engine settles a conflict.
func (c *conn) perform(ctx context.Context, statement func() error) error {
	err := c.run(ctx, c.tx != nil && c.tx.started, statement)
	if c.tx != nil {
		c.tx.started = true
	}
	if name := c.server.conflict(err); name != "" {
		explore.Reply(ctx, name)
		return fmt.Errorf("%w: %s", explore.ErrConflict, name)
	}
	if err != nil {
		explore.Reply(ctx, "error")
	}
	return err
}

func (c *conn) BeginTx(ctx context.Context, opts driver.TxOptions) (driver.Tx, error) {
	text := "BEGIN"
	if level := sql.IsolationLevel(opts.Isolation); level != sql.LevelDefault {
		text += " " + strings.ToUpper(level.String())
	}
	explore.Note(ctx, text)
	raw, err := c.session.BeginTx(ctx, opts)
	if err != nil {
		return nil, err
	}
	c.tx = &transaction{raw: raw, conn: c, ctx: ctx}
	return c.tx, nil
}

type transaction struct {
	raw  driver.Tx
	conn *conn
	ctx  context.Context // carries the actor, since Commit and Rollback get no context

	started, wrote bool
}

func (t *transaction) Commit() error {
	defer func() { t.conn.tx = nil }()
	switch t.end(explore.Step{Text: "COMMIT", Faults: []explore.Fault{explore.Fail, explore.LoseReply}}) {
	case explore.Fail:
		explore.Reply(t.ctx, "injected failure, rolled back")
		return errors.Join(explore.ErrInjected, t.raw.Rollback())
	case explore.LoseReply:
		explore.Reply(t.ctx, "committed, but the reply is lost")
		return errors.Join(explore.ErrInjected, t.raw.Commit())
	default:
		return t.conn.perform(t.ctx, t.raw.Commit)
	}
}

func (t *transaction) Rollback() error {
	defer func() { t.conn.tx = nil }()
	t.end(explore.Step{Text: "ROLLBACK"})
	return t.raw.Rollback()
}

func (t *transaction) end(step explore.Step) explore.Fault {
	if t.wrote {
		return explore.Take(t.ctx, step)
	}
	explore.Note(t.ctx, step.Text)
	return explore.None
}
