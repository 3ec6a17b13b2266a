package stores

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"

	"github.com/racevet/racevet/reference/internal/explore"
)

// probeAfter is how long a statement may run before the server is asked whether it is blocked.
// It affects only speed: the server's answer decides.
const probeAfter = 2 * time.Millisecond

// remote is what the two real servers share: a pool for administration and for watching locks.
type remote struct{ *sql.DB }

func dial(ctx context.Context, connector driver.Connector) (remote, error) {
	admin := sql.OpenDB(connector)
	if err := admin.PingContext(ctx); err != nil {
		return remote{}, errors.Join(err, admin.Close())
	}
	return remote{admin}, nil
}

func (r remote) exec(ctx context.Context, statement string) error {
	_, err := r.ExecContext(ctx, statement)
	return err
}

// watch returns a session whose statements really wait in the server, for as long as blocked holds.
func watch(conn rawConn, blocked explore.Condition) *session {
	unblocked := func(ctx context.Context) (bool, error) {
		is, err := blocked(ctx)
		return !is, err
	}
	run := func(ctx context.Context, _ bool, statement func() error) error {
		if !explore.Scheduled(ctx) {
			return statement()
		}
		finished := make(chan error, 1)
		go func() { finished <- statement() }()
		for {
			select {
			case err := <-finished:
				return err
			case <-time.After(probeAfter):
			}
			is, err := blocked(ctx)
			if is {
				explore.Reply(ctx, waits)
				err = explore.Wait(ctx, unblocked)
			}
			if err != nil {
				return errors.Join(err, <-finished)
			}
		}
	}
	return &session{rawConn: conn, run: run}
}
