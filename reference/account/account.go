// Package account creates one account for each email address, under REPEATABLE READ.
// The forms share these statements, and differ only in how they nest the lock and the transaction.
package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"

	"github.com/racevet/racevet/reference/lease"
)

// Schema creates the tables, on any of the engines.
//
//go:embed schema.sql
var Schema string

// ErrTaken means that the address has an account.
var ErrTaken = errors.New("the address has an account")

// Service creates accounts.
type Service interface {
	// Create makes an account with its plan's starting credit, and welcomes the owner.
	Create(ctx context.Context, email, plan string) error
	// Invite makes an account with no plan.
	Invite(ctx context.Context, email string) error
}

// Base is what every form is built on.
type Base struct {
	DB    *sql.DB
	Locks *lease.Locker
	// Welcome tells the owner of a committed account. It may be retried.
	Welcome func(ctx context.Context, email string) error
}

// Invite is one write, so it needs the lock but no transaction.
func (b *Base) Invite(ctx context.Context, email string) error {
	return b.Locks.With(ctx, LockKey(email), func(ctx context.Context) error {
		return InsertIfNew(ctx, b.DB, rand.Text(), email)
	})
}

// LockKey names the lock of an address.
func LockKey(email string) string { return "account:lock:" + email }

// Querier is a *sql.DB or a *sql.Tx.
type Querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

const (
	selectCredit  = `SELECT credit FROM plans WHERE name = ?`
	countAccounts = `SELECT COUNT(*) FROM accounts WHERE email = ?`
	insertAccount = `INSERT INTO accounts (id, email) VALUES (?, ?)`
	insertCredit  = `INSERT INTO credits (account_id, amount) VALUES (?, ?)`
)

// PlanCredit reads a plan's starting credit. As a transaction's first read, it fixes the snapshot.
func PlanCredit(ctx context.Context, tx *sql.Tx, plan string) (int, error) {
	var credit int
	if err := tx.QueryRowContext(ctx, selectCredit, plan).Scan(&credit); err != nil {
		return 0, fmt.Errorf("plan %q: %w", plan, err)
	}
	return credit, nil
}

// InsertIfNew adds an account, or returns ErrTaken. The caller holds the lock of the address.
func InsertIfNew(ctx context.Context, q Querier, id, email string) error {
	var existing int
	if err := q.QueryRowContext(ctx, countAccounts, email).Scan(&existing); err != nil {
		return err
	}
	if existing > 0 {
		return ErrTaken
	}
	_, err := q.ExecContext(ctx, insertAccount, id, email)
	return err
}

// Grant gives an account its starting credit, if there is any.
func Grant(ctx context.Context, tx *sql.Tx, id string, credit int) error {
	if credit == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, insertCredit, id, credit)
	return err
}
