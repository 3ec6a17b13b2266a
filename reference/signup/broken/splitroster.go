package broken

import (
	"context"
	"database/sql"

	"github.com/racevet/racevet/reference/signup"
	"github.com/racevet/racevet/reference/signup/fixed"
)

const (
	insertSignup = `INSERT INTO signups (id, event_id, user_id, active) VALUES (?, ?, ?, 1)`
	insertTicket = `INSERT INTO tickets (signup_id, holder) VALUES (?, ?)`
)

// SplitRoster is a signup.Roster that opens a transaction, and writes one row past it.
type SplitRoster struct {
	*fixed.Roster
	db *sql.DB
}

// NewSplitRoster returns the roster in db.
func NewSplitRoster(db *sql.DB) *SplitRoster {
	return &SplitRoster{Roster: fixed.NewRoster(db), db: db}
}

// Add stores a sign-up and its ticket.
func (r *SplitRoster) Add(ctx context.Context, id string, req signup.Request) error {
	tx, err := r.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := r.db.ExecContext(ctx, insertSignup, id, req.Event, req.User); err != nil { // fault: splitwrite
		return err
	}
	if _, err := tx.ExecContext(ctx, insertTicket, id, req.Holder); err != nil {
		return err
	}
	return tx.Commit()
}
