package proofs

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/schemasync"
	"github.com/racevet/racevet/reference/schemasync/broken"
	"github.com/racevet/racevet/reference/schemasync/fixed"
)

type newReplica func(*schemasync.Cache) schemasync.Replica

func schemaSyncProofs() []Proof {
	forms := func(scenario func(*site.Site, newReplica) Scenario) []Form {
		return []Form{
			{Name: "broken.Replica", Scenario: func(s *site.Site) Scenario {
				return scenario(s, func(c *schemasync.Cache) schemasync.Replica { return broken.New(c) })
			}},
			{Name: "fixed.Replica", Scenario: func(s *site.Site) Scenario {
				return scenario(s, func(c *schemasync.Cache) schemasync.Replica { return fixed.New(c) })
			}},
		}
	}
	return []Proof{{
		Name:      "clearrebuild",
		Situation: "Two replicas start together and want two tables, of which their source holds one.",
		Invariant: "Only the missing table is created, once, and both replicas start.",
		Forms:     forms(missingTable),
	}, {
		Name:      "loopreturn",
		Situation: "Two replicas start together. Their first source is empty, and the second holds a table.",
		Invariant: "The cache knows the table.",
		Forms:     forms(emptySource),
	}}
}

var errTableExists = errors.New("the table exists already")

func missingTable(s *site.Site, build newReplica) Scenario {
	shop := s.Shop
	shop.Wanted = []schemasync.Table{site.Orders, site.Refunds}
	check := func(ctx context.Context, replica schemasync.Replica, ending Ending) (string, error) {
		if ending.Count(errTableExists) > 0 {
			return "a replica took the cleared cache for the truth, created a table that exists, and did not start", nil
		}
		return locates(ctx, replica, site.Refunds)
	}
	return startTogether(s, build, []schemasync.Source{shop}, check)
}

func emptySource(s *site.Site, build newReplica) Scenario {
	check := func(ctx context.Context, replica schemasync.Replica, _ Ending) (string, error) {
		return locates(ctx, replica, site.Orders)
	}
	return startTogether(s, build, []schemasync.Source{s.Empty, s.Shop}, check)
}

func startTogether(s *site.Site, build newReplica, sources []schemasync.Source,
	check func(context.Context, schemasync.Replica, Ending) (string, error),
) Scenario {
	cache := &schemasync.Cache{Redis: s.Shared.Client, Locks: s.Locks, Sources: sources}
	start := func(ctx context.Context) error {
		err := build(cache).Start(ctx)
		// All three engines use these words.
		if err != nil && strings.Contains(err.Error(), "already exists") {
			return errTableExists
		}
		return err
	}
	trial := Trial{A: start, B: start, Check: func(ctx context.Context, ending Ending) (string, error) {
		return check(ctx, build(cache), ending)
	}}
	return Scenario{
		Refusals: []error{errTableExists},
		Setup: func(ctx context.Context) (Trial, error) {
			return trial, errors.Join(reset(ctx, s, nil), site.Exec(ctx, s.Shop.DB, "DROP TABLE IF EXISTS "+site.Refunds.Name))
		},
	}
}

func locates(ctx context.Context, replica schemasync.Replica, table schemasync.Table) (string, error) {
	_, err := replica.Locate(ctx, table.Name)
	if errors.Is(err, schemasync.ErrUnknownTable) {
		return fmt.Sprintf("both replicas started, and the cache lacks %s", table.Name), nil
	}
	return "", err
}
