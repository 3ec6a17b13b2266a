package broken

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/racevet/racevet/reference/signup"
	"github.com/racevet/racevet/reference/signup/fixed"
)

// Leaky gives the slot back when it refuses a duplicate, but not when a write fails.
type Leaky struct {
	*fixed.Service
	slots *fixed.Slots
}

// NewLeaky returns the service.
func NewLeaky(slots *fixed.Slots, locks signup.Locker, roster signup.Roster) *Leaky {
	return &Leaky{Service: fixed.New(slots, locks, roster), slots: slots}
}

// SignUp takes a place and stores the sign-up.
func (l *Leaky) SignUp(ctx context.Context, req signup.Request) error {
	id := rand.Text()
	if err := l.slots.Take(ctx, req.Event, id); err != nil {
		return err
	}
	err := l.Enroll(ctx, id, req)
	if errors.Is(err, signup.ErrDuplicate) {
		return errors.Join(err, l.slots.Release(ctx, req.Event, id))
	}
	if err != nil {
		return err // fault: slotleak
	}
	return nil
}
