// Package signup gives out the limited places of an event, one to a user.
// A sign-up is two rows: one in signups and one in tickets.
package signup

import (
	"context"
	_ "embed"
	"errors"
)

// The schema is Tables, followed by the unique index in the engine's spelling.
var (
	//go:embed schema/tables.sql
	Tables string
	//go:embed schema/unique_active.postgres.sql
	PartialIndex string
	//go:embed schema/unique_active.mysql.sql
	GeneratedColumnIndex string
)

// The refusals.
var (
	ErrNoEvent     = errors.New("no such event")
	ErrFull        = errors.New("the event is full")
	ErrDuplicate   = errors.New("already signed up")
	ErrNotSignedUp = errors.New("not signed up")
)

// Request asks for a place.
type Request struct {
	Event, User string
	Holder      string // the name on the ticket
}

// Service signs users up and off.
type Service interface {
	SignUp(ctx context.Context, req Request) error
	Cancel(ctx context.Context, event, user string) error
}

// Locker runs work under a distributed lock.
type Locker interface {
	With(ctx context.Context, key string, work func(context.Context) error) error
}

// Roster stores sign-ups.
type Roster interface {
	// Find returns the id of the user's active sign-up, or "".
	Find(ctx context.Context, event, user string) (string, error)
	// Add stores a sign-up and its ticket.
	Add(ctx context.Context, id string, req Request) error
	// Deactivate cancels a sign-up, or returns ErrNotSignedUp if it is not active.
	Deactivate(ctx context.Context, id string) error
}
