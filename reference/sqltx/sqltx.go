// Package sqltx runs functions in database/sql transactions.
package sqltx

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const (
	hookTimeout  = 10 * time.Second
	hookAttempts = 3
)

// Run commits if work returns nil, and rolls back if it fails or panics.
func Run(ctx context.Context, db *sql.DB, opts *sql.TxOptions, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, opts)
	if err != nil {
		return err
	}
	// After a commit this does nothing; after a failure, that failure is the error to report.
	defer func() { _ = tx.Rollback() }()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Hook runs after a transaction has ended. It is retried, so it must be safe to repeat.
type Hook func(context.Context) error

// Hooks collects what to do once the outcome of a transaction is known.
type Hooks struct {
	committed, rolledBack []Hook
}

// AfterCommit registers a hook that runs only if the transaction commits.
func (h *Hooks) AfterCommit(hook Hook) { h.committed = append(h.committed, hook) }

// AfterRollback registers a hook that runs unless the commit succeeds. The last registered runs first.
func (h *Hooks) AfterRollback(hook Hook) { h.rolledBack = append([]Hook{hook}, h.rolledBack...) }

// RunWithHooks is Run, followed by the hooks that work registered for the outcome.
// They run even if ctx has been cancelled or work panics, and their errors are returned too.
func RunWithHooks(ctx context.Context, db *sql.DB, opts *sql.TxOptions, work func(*sql.Tx, *Hooks) error) (err error) {
	var hooks Hooks
	committed := false
	defer func() {
		due := hooks.rolledBack
		if committed {
			due = hooks.committed
		}
		for _, hook := range due {
			err = errors.Join(err, runHook(ctx, hook))
		}
	}()
	err = Run(ctx, db, opts, func(tx *sql.Tx) error { return work(tx, &hooks) })
	committed = err == nil
	return err
}

func runHook(ctx context.Context, hook Hook) (err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), hookTimeout)
	defer cancel()
	for range hookAttempts {
		if err = hook(ctx); err == nil {
			break
		}
	}
	return err
}
