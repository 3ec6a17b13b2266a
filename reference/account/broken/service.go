// Package broken is account creation with each form of txlock.
package broken

import (
	"context"
	"crypto/rand"
	"database/sql"

	"github.com/racevet/racevet/reference/account"
	"github.com/racevet/racevet/reference/sqltx"
)

// OldSnapshot commits inside the lock, but begins and reads before it.
type OldSnapshot struct{ *account.Base }

// NewOldSnapshot returns the service.
func NewOldSnapshot(base *account.Base) *OldSnapshot { return &OldSnapshot{base} }

// Create checks the address in a snapshot that is older than the lock.
func (s *OldSnapshot) Create(ctx context.Context, email, plan string) error {
	tx, err := s.DB.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	credit, err := account.PlanCredit(ctx, tx, plan)
	if err != nil {
		return err
	}
	err = s.Locks.With(ctx, account.LockKey(email), func(ctx context.Context) error { // fault: txlock
		id := rand.Text()
		if err := account.InsertIfNew(ctx, tx, id, email); err != nil {
			return err
		}
		if err := account.Grant(ctx, tx, id, credit); err != nil {
			return err
		}
		return tx.Commit()
	})
	if err != nil {
		return err
	}
	return s.Welcome(ctx, email)
}

// EarlyUnlock reads nothing before the lock, but commits after it.
type EarlyUnlock struct{ *account.Base }

// NewEarlyUnlock returns the service.
func NewEarlyUnlock(base *account.Base) *EarlyUnlock { return &EarlyUnlock{base} }

// Create lets the next holder in while the account is still uncommitted.
func (s *EarlyUnlock) Create(ctx context.Context, email, plan string) error {
	id := rand.Text()
	err := sqltx.Run(ctx, s.DB, &sql.TxOptions{Isolation: sql.LevelRepeatableRead}, func(tx *sql.Tx) error {
		err := s.Locks.With(ctx, account.LockKey(email), func(ctx context.Context) error { // fault: txlock
			return account.InsertIfNew(ctx, tx, id, email)
		})
		if err != nil {
			return err
		}
		credit, err := account.PlanCredit(ctx, tx, plan)
		if err != nil {
			return err
		}
		return account.Grant(ctx, tx, id, credit)
	})
	if err != nil {
		return err
	}
	return s.Welcome(ctx, email)
}
