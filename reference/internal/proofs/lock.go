package proofs

import (
	"context"

	"github.com/racevet/racevet/racetest"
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
			{Name: "broken.BareLock", Scenario: func(s *site.Site) Scenario {
				return expiringLease(s, broken.NewBareLock(s.Shared.Client, site.LeaseTime))
			}},
			{Name: "lease.Locker", Scenario: func(s *site.Site) Scenario { return expiringLease(s, s.Locks) }},
		},
	}}
}

const (
	entering = "has the lock"
	working  = "works under the lock"
)

func expiringLease(s *site.Site, locks signup.Locker) Scenario {
	work := func(ctx context.Context) error {
		return locks.With(ctx, contestedKey, func(ctx context.Context) error {
			racetest.Note(ctx, entering)
			racetest.Step(ctx, working)
			return nil
		})
	}
	trial := Trial{
		A: func(ctx context.Context) error {
			if err := work(ctx); err != nil {
				return err
			}
			return work(ctx)
		},
		B: work,
		Check: func(_ context.Context, ending Ending) (string, error) {
			if intruded(ending.Timeline) {
				return "a late release freed the next holder's lock, and a third request got in beside it", nil
			}
			return "", nil
		},
	}
	return Scenario{Faults: racetest.ExpireLease, Setup: func(ctx context.Context) (Trial, error) { return trial, reset(ctx, s, nil) }}
}

// intruded reports whether somebody got the lock while another was at work under a lease that had not run out.
func intruded(timeline []racetest.Line) bool {
	holder := ""
	for _, line := range timeline {
		switch {
		case line.Text == entering && holder != "":
			return true
		case line.Text == entering:
			holder = line.Actor
		case line.Actor == "", line.Actor == holder && line.Text == working:
			holder = ""
		}
	}
	return false
}
