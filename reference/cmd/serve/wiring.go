package main

import (
	"context"
	"crypto/rand"
	"log"
	"net/http"
	"strings"

	"github.com/racevet/racevet/reference/account"
	brokenaccount "github.com/racevet/racevet/reference/account/broken"
	fixedaccount "github.com/racevet/racevet/reference/account/fixed"
	"github.com/racevet/racevet/reference/approval"
	brokenapproval "github.com/racevet/racevet/reference/approval/broken"
	fixedapproval "github.com/racevet/racevet/reference/approval/fixed"
	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/registry"
	brokenregistry "github.com/racevet/racevet/reference/registry/broken"
	fixedregistry "github.com/racevet/racevet/reference/registry/fixed"
	"github.com/racevet/racevet/reference/schemasync"
	brokensync "github.com/racevet/racevet/reference/schemasync/broken"
	fixedsync "github.com/racevet/racevet/reference/schemasync/fixed"
	brokensignup "github.com/racevet/racevet/reference/signup/broken"
	fixedsignup "github.com/racevet/racevet/reference/signup/fixed"
)

// start seeds the stores and mounts one side's forms.
func start(ctx context.Context, s *site.Site, faulty bool) (http.Handler, error) {
	err := site.Exec(ctx, s.DB, `INSERT INTO events VALUES ('talk', 2)`, `INSERT INTO plans VALUES ('free', 0), ('paid', 50)`)
	if err != nil {
		return nil, err
	}
	shop := s.Shop
	shop.Wanted = []schemasync.Table{site.Refunds}
	cache := &schemasync.Cache{Redis: s.Shared.Client, Locks: s.Locks, Sources: []schemasync.Source{s.Empty, shop}}
	slots, roster := fixedsignup.NewSlots(s.DB, s.Shared.Client), fixedsignup.NewRoster(s.DB)
	base := &account.Base{DB: s.DB, Locks: s.Locks, Welcome: welcome}

	mux := http.NewServeMux()
	var approvals approval.Service
	if faulty {
		approvals = brokenapproval.New(s.DB, archive)
		mountReplica(mux, brokensync.New(cache))
		mountRegistry(mux, brokenregistry.New(builtinTypes{}))
		mountSignup(mux, "/signups", brokensignup.NewCounting(s.DB))
		mountSignup(mux, "/signups/insert-select", brokensignup.NewInsertSelect(s.DB))
		mountSignup(mux, "/signups/leaky", brokensignup.NewLeaky(slots, s.Locks, roster))
		mountSignup(mux, "/signups/bare-lock", fixedsignup.New(slots, brokensignup.NewBareLock(s.Shared.Client, site.LeaseTime), roster))
		mountSignup(mux, "/signups/split", fixedsignup.New(slots, s.Locks, brokensignup.NewSplitRoster(s.DB)))
		mountAccounts(mux, "/accounts", brokenaccount.NewOldSnapshot(base))
		mountAccounts(mux, "/accounts/early-unlock", brokenaccount.NewEarlyUnlock(base))
	} else {
		approvals = fixedapproval.New(s.DB, archive)
		mountReplica(mux, fixedsync.New(cache))
		mountRegistry(mux, fixedregistry.New(builtinTypes{}))
		mountSignup(mux, "/signups", fixedsignup.New(slots, s.Locks, roster))
		mountAccounts(mux, "/accounts", fixedaccount.NewInside(base))
		mountAccounts(mux, "/accounts/independent", fixedaccount.NewIndependent(base, s.Spare))
	}
	submitted := make(chan string)
	go approvals.Listen(ctx, submitted)
	mountApprovals(mux, approvals, s.DB, submitted)
	return mux, nil
}

func welcome(_ context.Context, email string) error {
	log.Printf("welcome, %q", email)
	return nil
}

func archive(context.Context, string) (string, error) { return rand.Text(), nil }

type builtinTypes struct{}

func (builtinTypes) Definitions(ctx context.Context) (registry.Definitions, error) {
	if err := ctx.Err(); err != nil {
		return registry.Definitions{}, err
	}
	return registry.Definitions{Fields: map[string][]string{"document": {"title"}, "invoice": {"total"}}}, nil
}

func (builtinTypes) Translate(_ context.Context, id registry.FieldID) string {
	return strings.ToUpper(id.Field)
}
