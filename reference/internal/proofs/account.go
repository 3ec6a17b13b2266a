package proofs

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/reference/account"
	"github.com/racevet/racevet/reference/account/broken"
	"github.com/racevet/racevet/reference/account/fixed"
	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/stores"
)

const email = "a@example.com"

type accountForm func(*site.Site, *account.Base) account.Service

func oldSnapshot(_ *site.Site, b *account.Base) account.Service { return broken.NewOldSnapshot(b) }
func earlyUnlock(_ *site.Site, b *account.Base) account.Service { return broken.NewEarlyUnlock(b) }
func inside(_ *site.Site, b *account.Base) account.Service      { return fixed.NewInside(b) }
func independent(s *site.Site, b *account.Base) account.Service {
	return fixed.NewIndependent(b, s.Spare)
}

// rivalry is two requests for one address. A creates an account on the plan.
type rivalry struct {
	plan    string
	invited bool // B invites the address, instead of doing as A does
	faults  racetest.Fault
}

func accountProofs() []Proof {
	twice := rivalry{plan: "free"}
	invited := rivalry{plan: "free", invited: true}
	failing := rivalry{plan: "paid", invited: true, faults: racetest.FailSQL | racetest.LoseReply}
	sqliteRefuses := map[stores.Engine]Outcome{stores.SQLite: Refused}
	return []Proof{{
		Name:      "txlock",
		Situation: "Two requests create an account for one address, under REPEATABLE READ.",
		Invariant: "The address has one account.",
		Forms: []Form{
			{Name: "broken.OldSnapshot", Scenario: twice.on(oldSnapshot), Except: sqliteRefuses},
			{Name: "broken.EarlyUnlock", Scenario: twice.on(earlyUnlock), Except: sqliteRefuses},
			{Name: "fixed.Inside", Scenario: twice.on(inside)},
			{Name: "fixed.Independent", Scenario: twice.on(independent)},
		},
	}, {
		Name:      "txlock/autocommit",
		Situation: "A creates an account. B invites the same address, under the lock and with no transaction.",
		Invariant: "The address has one account.",
		Forms: []Form{
			{Name: "broken.EarlyUnlock", Scenario: invited.on(earlyUnlock)},
			{Name: "fixed.Inside", Scenario: invited.on(inside)},
		},
	}, {
		Name:      "txlock/compensation",
		Situation: "A creates an account with credit, and B invites the address. A write may fail, or a commit's reply be lost.",
		Invariant: "No account is left without its credit, and only a committed one is welcomed.",
		Forms: []Form{
			{Name: "fixed.Inside", Scenario: failing.on(inside)},
			{Name: "fixed.Independent", Scenario: failing.on(independent), Except: sqliteRefuses},
		},
	}}
}

func (r rivalry) on(build accountForm) func(*site.Site) Scenario {
	return func(s *site.Site) Scenario {
		return Scenario{Faults: r.faults, Refusals: []error{account.ErrTaken}, Setup: func(ctx context.Context) (Trial, error) {
			var welcomed atomic.Int32
			service := build(s, &account.Base{DB: s.DB, Locks: s.Locks, Welcome: func(ctx context.Context, _ string) error {
				racetest.Note(ctx, "sends the welcome")
				welcomed.Add(1)
				return nil
			}})
			create := func(ctx context.Context) error { return service.Create(ctx, email, r.plan) }
			trial := Trial{A: create, B: create, Check: func(ctx context.Context, ending Ending) (string, error) {
				return r.check(ctx, s, ending, int(welcomed.Load()))
			}}
			if r.invited {
				trial.B = func(ctx context.Context) error { return service.Invite(ctx, email) }
			}
			return trial, reset(ctx, s, []string{"credits", "accounts", "plans"}, "INSERT INTO plans VALUES ('free', 0), ('paid', 50)")
		}}
	}
}

func (r rivalry) check(ctx context.Context, s *site.Site, ending Ending, welcomed int) (string, error) {
	var accounts, credits int
	err := s.DB.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM accounts), (SELECT COUNT(*) FROM credits)`).Scan(&accounts, &credits)
	if err != nil {
		return "", err
	}
	invitations := 0
	if r.invited && ending.B == nil {
		invitations = 1
	}
	created := ending.Count(nil) - invitations
	switch {
	case accounts > 1:
		return fmt.Sprintf("the address has %d accounts", accounts), nil
	case accounts < ending.Count(nil):
		return "a request succeeded, and its account is gone", nil
	case ending.Count(account.ErrTaken) == 2:
		return "both requests were refused", nil
	case r.plan == "paid" && credits != accounts-invitations:
		return fmt.Sprintf("%d paid accounts have %d credits", accounts-invitations, credits), nil
	case welcomed != created:
		return fmt.Sprintf("%d welcomes were sent for %d new accounts", welcomed, created), nil
	}
	return "", nil
}
