// Package fixed is the sign-up done right, in layers: Slots keeps the limit, a lock
// spans the duplicate check, and Roster commits both rows under a unique index.
package fixed

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/racevet/racevet/reference/signup"
)

const cleanupTimeout = 5 * time.Second

// Service implements signup.Service.
type Service struct {
	slots  *Slots
	locks  signup.Locker
	roster signup.Roster
}

// New puts the layers together. Use a *lease.Locker and a *Roster.
func New(slots *Slots, locks signup.Locker, roster signup.Roster) *Service {
	return &Service{slots: slots, locks: locks, roster: roster}
}

// SignUp takes a place, and gives it back unless the sign-up is stored.
func (s *Service) SignUp(ctx context.Context, req signup.Request) error {
	id := rand.Text()
	if err := s.slots.Take(ctx, req.Event, id); err != nil {
		return err
	}
	if err := s.Enroll(ctx, id, req); err != nil {
		return errors.Join(err, s.slots.Release(ctx, req.Event, id))
	}
	return nil
}

// Enroll stores a sign-up whose id holds a place, unless the user has one already.
func (s *Service) Enroll(ctx context.Context, id string, req signup.Request) error {
	return s.locks.With(ctx, "signup:lock:"+req.Event+":"+req.User, func(ctx context.Context) error {
		existing, err := s.roster.Find(ctx, req.Event, req.User)
		if err != nil {
			return err
		}
		if existing != "" {
			return signup.ErrDuplicate
		}
		return s.roster.Add(ctx, id, req)
	})
}

// Cancel ends the user's sign-up and gives its place back.
func (s *Service) Cancel(ctx context.Context, event, user string) error {
	// Seed first. Otherwise a rival could read this row as active, and seed after the release.
	if _, err := s.slots.Free(ctx, event); err != nil {
		return err
	}
	id, err := s.roster.Find(ctx, event, user)
	if err != nil {
		return err
	}
	if id == "" {
		return signup.ErrNotSignedUp
	}
	// A caller that hangs up now must not part the update from the release.
	ctx, cancel := detached(ctx)
	defer cancel()
	if err := s.roster.Deactivate(ctx, id); err != nil {
		return err
	}
	return s.slots.Release(ctx, event, id)
}

// detached returns a context for work that must finish although the caller has gone.
func detached(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
}
