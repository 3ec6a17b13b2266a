package broken

import (
	"context"
	"crypto/rand"
	"database/sql"

	"github.com/racevet/racevet/reference/signup"
	"github.com/racevet/racevet/reference/signup/fixed"
	"github.com/racevet/racevet/reference/sqltx"
)

const (
	selectPlaces = `SELECT places FROM events WHERE id = ?`
	countActive  = `SELECT COUNT(*) FROM signups WHERE event_id = ? AND active = 1`
	insertIfRoom = `INSERT INTO signups (id, event_id, user_id, active)
		SELECT ?, e.id, ?, 1 FROM events e
		WHERE e.id = ? AND (SELECT COUNT(*) FROM signups WHERE event_id = ? AND active = 1) < e.places`
)

// sqlOnly is what the forms without Redis share.
type sqlOnly struct {
	db     *sql.DB
	roster *fixed.Roster
}

// Cancel ends the user's sign-up.
func (s sqlOnly) Cancel(ctx context.Context, event, user string) error {
	id, err := s.roster.Find(ctx, event, user)
	if err != nil {
		return err
	}
	return s.roster.Deactivate(ctx, id)
}

// Counting counts the sign-ups, and then adds one.
type Counting struct{ sqlOnly }

// NewCounting returns the service.
func NewCounting(db *sql.DB) *Counting { return &Counting{sqlOnly{db, fixed.NewRoster(db)}} }

// SignUp stores a sign-up if there was room a moment ago.
func (c *Counting) SignUp(ctx context.Context, req signup.Request) error {
	var places, taken int
	if err := c.db.QueryRowContext(ctx, selectPlaces, req.Event).Scan(&places); err != nil {
		return err
	}
	if err := c.db.QueryRowContext(ctx, countActive, req.Event).Scan(&taken); err != nil {
		return err
	}
	if taken >= places {
		return signup.ErrFull
	}
	return c.roster.Add(ctx, rand.Text(), req) // fault: checkact
}

// InsertSelect counts and inserts in one statement. PostgreSQL's count does not see a rival's uncommitted row.
type InsertSelect struct{ sqlOnly }

// NewInsertSelect returns the service.
func NewInsertSelect(db *sql.DB) *InsertSelect {
	return &InsertSelect{sqlOnly{db, fixed.NewRoster(db)}}
}

// SignUp stores a sign-up if the statement sees room.
func (s *InsertSelect) SignUp(ctx context.Context, req signup.Request) error {
	id := rand.Text()
	return sqltx.Run(ctx, s.db, nil, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, insertIfRoom, id, req.User, req.Event, req.Event) // fault: checkact
		if err != nil {
			return err
		}
		inserted, err := result.RowsAffected()
		if err != nil {
			return err
		}
		if inserted == 0 {
			return signup.ErrFull
		}
		_, err = tx.ExecContext(ctx, insertTicket, id, req.Holder)
		return err
	})
}
