package fixed

import (
	"context"
	"database/sql"
	"errors"

	"github.com/racevet/racevet/reference/signup"
	"github.com/racevet/racevet/reference/sqltx"
)

const (
	selectActive = `SELECT id FROM signups WHERE event_id = ? AND user_id = ? AND active = 1`
	insertSignup = `INSERT INTO signups (id, event_id, user_id, active) VALUES (?, ?, ?, 1)`
	insertTicket = `INSERT INTO tickets (signup_id, holder) VALUES (?, ?)`
	deactivate   = `UPDATE signups SET active = 0 WHERE id = ? AND active = 1`
)

// Roster keeps sign-ups in SQL, where a unique index on active rows has the last word on duplicates.
type Roster struct{ db *sql.DB }

// NewRoster returns the roster in db.
func NewRoster(db *sql.DB) *Roster { return &Roster{db: db} }

// Find returns the id of the user's active sign-up, or "".
func (r *Roster) Find(ctx context.Context, event, user string) (string, error) {
	var id string
	err := r.db.QueryRowContext(ctx, selectActive, event, user).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return id, err
}

// Add stores a sign-up and its ticket, or neither.
func (r *Roster) Add(ctx context.Context, id string, req signup.Request) error {
	err := sqltx.Run(ctx, r.db, nil, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, insertSignup, id, req.Event, req.User); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, insertTicket, id, req.Holder)
		return err
	})
	if err != nil {
		return r.explain(ctx, id, req, err)
	}
	return nil
}

// explain asks the table what a failed Add means, which needs no driver's error codes.
func (r *Roster) explain(ctx context.Context, id string, req signup.Request, failure error) error {
	ctx, cancel := detached(ctx)
	defer cancel()
	found, err := r.Find(ctx, req.Event, req.User)
	switch {
	case err != nil || found == "":
		return errors.Join(failure, err)
	case found == id:
		return nil // The commit went through, and only its reply was lost.
	default:
		return signup.ErrDuplicate
	}
}

// Deactivate cancels a sign-up. Of several callers, one succeeds.
func (r *Roster) Deactivate(ctx context.Context, id string) error {
	result, err := r.db.ExecContext(ctx, deactivate, id)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err != nil {
		return err
	}
	if changed == 0 {
		return signup.ErrNotSignedUp
	}
	return nil
}
