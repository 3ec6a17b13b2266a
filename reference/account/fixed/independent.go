package fixed

import (
	"context"
	"crypto/rand"
	"database/sql"

	"github.com/racevet/racevet/reference/account"
	"github.com/racevet/racevet/reference/sqltx"
)

// An account that has its credit stays: the outer commit went through, whatever it reported.
const deleteUnfinished = `DELETE FROM accounts WHERE id = ?
	AND NOT EXISTS (SELECT 1 FROM credits WHERE account_id = ?)`

// Independent leaves the outer transaction where it is. The account is checked and committed by
// a second transaction inside the lock, and deleted again if the outer one rolls back.
//
// The inner transaction must not write rows that the outer one has written. SQLite refuses
// an outer write after the inner commit, so there only plans without credit succeed.
type Independent struct {
	*account.Base
	spare *sql.DB
}

// NewIndependent returns the service. spare is a second pool on the same database:
// with one pool, outer transactions could hold every connection and wait for another forever.
func NewIndependent(base *account.Base, spare *sql.DB) *Independent {
	return &Independent{Base: base, spare: spare}
}

// Create makes an account with its credit, or compensates and leaves neither.
func (s *Independent) Create(ctx context.Context, email, plan string) error {
	opts := &sql.TxOptions{Isolation: sql.LevelRepeatableRead}
	return sqltx.RunWithHooks(ctx, s.DB, opts, func(outer *sql.Tx, hooks *sqltx.Hooks) error {
		credit, err := account.PlanCredit(ctx, outer, plan)
		if err != nil {
			return err
		}
		id := rand.Text()
		if err := s.claim(ctx, hooks, id, email); err != nil {
			return err
		}
		hooks.AfterCommit(func(ctx context.Context) error { return s.Welcome(ctx, email) })
		return account.Grant(ctx, outer, id, credit)
	})
}

func (s *Independent) claim(ctx context.Context, outer *sqltx.Hooks, id, email string) error {
	return s.Locks.With(ctx, account.LockKey(email), func(ctx context.Context) error {
		return sqltx.Run(ctx, s.spare, &sql.TxOptions{Isolation: sql.LevelRepeatableRead}, func(inner *sql.Tx) error {
			if err := account.InsertIfNew(ctx, inner, id, email); err != nil {
				return err
			}
			// Registered before the inner commit, which can succeed and still report an error.
			outer.AfterRollback(func(ctx context.Context) error {
				_, err := s.spare.ExecContext(ctx, deleteUnfinished, id, id)
				return err
			})
			return nil
		})
	})
}
