package proofs

import (
	"context"
	"errors"
	"sync"

	"github.com/racevet/racevet/reference/internal/explore"
	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/signup"
	"github.com/racevet/racevet/reference/signup/broken"
)

const contestedKey = "signup:lock:talk:u1"

func lockProofs() []Proof {
	return []Proof{{
		Name:      "lockowner",
		Situation: "A takes the sign-up lock twice and B once. One lease may run out.",
		Invariant: "Nobody gets the lock while another's lease is still running.",
		Forms: []Form{
			{Name: "broken.BareLock", Scenario: func(s *site.Site) explore.Scenario {
				return expiringLease(s, broken.NewBareLock(s.Shared.Client, site.LeaseTime))
			}},
			{Name: "lease.Locker", Scenario: func(s *site.Site) explore.Scenario { return expiringLease(s, s.Locks) }},
		},
	}}
}

// tenancy tracks who is at work under a lease that has not run out.
type tenancy struct {
	mu       sync.Mutex
	holder   string
	intruded bool
}

func (t *tenancy) enter(actor string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.intruded = t.intruded || t.holder != ""
	t.holder = actor
}

// end ends the actor's tenancy, if it still has one.
func (t *tenancy) end(actor string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.holder == actor {
		t.holder = ""
	}
}

func expiringLease(s *site.Site, locks signup.Locker) explore.Scenario {
	return explore.Scenario{Setup: func(ctx context.Context) (explore.Trial, error) {
		var lease tenancy
		work := func(ctx context.Context, actor string) error {
			return locks.With(ctx, contestedKey, func(ctx context.Context) error {
				lease.enter(actor)
				defer lease.end(actor)
				explore.Take(ctx, explore.Step{Text: "works under the lock"})
				return nil
			})
		}
		return explore.Trial{
			A: func(ctx context.Context) error { return errors.Join(work(ctx, "A"), work(ctx, "A")) },
			B: func(ctx context.Context) error { return work(ctx, "B") },
			Event: &explore.Event{
				Text: "the lease runs out",
				Ready: func(ctx context.Context) (bool, error) {
					held, err := s.Shared.Exists(ctx, contestedKey).Result()
					return held > 0, err
				},
				Do: func(ctx context.Context) error {
					lease.end("A")
					lease.end("B")
					return s.Shared.Clear(ctx)
				},
			},
			Check: func(context.Context, explore.Ending) (string, error) {
				if lease.intruded {
					return "a late release freed the next holder's lock, and a third request got in beside it", nil
				}
				return "", nil
			},
		}, reset(ctx, s, nil)
	}}
}
