package proofs

import (
	"context"
	"fmt"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/reference/approval"
	"github.com/racevet/racevet/reference/approval/broken"
	"github.com/racevet/racevet/reference/approval/fixed"
	"github.com/racevet/racevet/reference/internal/site"
)

func approvalProofs() []Proof {
	archive := func(ctx context.Context, title string) (string, error) {
		racetest.Note(ctx, "files "+title+" in the archive")
		return "R-1", nil
	}
	return []Proof{{
		Name:      "fullupdate",
		Situation: "A record is approved (A) while its listener stores a receipt in it (B).",
		Invariant: "It ends with both the approval and the receipt.",
		Forms: []Form{
			{Name: "broken.Service", Scenario: func(s *site.Site) Scenario { return approveAndFile(s, broken.New(s.DB, archive)) }},
			{Name: "fixed.Service", Scenario: func(s *site.Site) Scenario { return approveAndFile(s, fixed.New(s.DB, archive)) }},
		},
	}}
}

func approveAndFile(s *site.Site, service approval.Service) Scenario {
	return Scenario{Setup: func(ctx context.Context) (Trial, error) {
		if err := reset(ctx, s, []string{"approvals"}); err != nil {
			return Trial{}, err
		}
		submitted := make(chan string, 1)
		defer close(submitted)
		id, err := approval.Submit(ctx, s.DB, submitted, "budget")
		return Trial{
			A: func(ctx context.Context) error { return service.Approve(ctx, id, "manager") },
			B: func(ctx context.Context) error {
				service.Listen(ctx, submitted)
				return nil
			},
			Check: func(ctx context.Context, _ Ending) (string, error) {
				record, err := approval.Load(ctx, s.DB, id)
				if err != nil || record.Status == approval.Approved && record.Receipt != "" {
					return "", err
				}
				return fmt.Sprintf("both succeeded, and the record has status %q and receipt %q", record.Status, record.Receipt), nil
			},
		}, err
	}}
}
