// Package fixed is the approval service done right.
package fixed

import (
	"context"
	"database/sql"
	"log/slog"

	"github.com/racevet/racevet/reference/approval"
)

const (
	updateStatus  = `UPDATE approvals SET status = ?, approver = ? WHERE id = ?`
	updateReceipt = `UPDATE approvals SET receipt = ? WHERE id = ?`
)

// Service lets each side write only its own columns.
type Service struct {
	db      *sql.DB
	archive approval.Archive
}

// New returns the service.
func New(db *sql.DB, archive approval.Archive) *Service {
	return &Service{db: db, archive: archive}
}

// Listen files each submitted record, until the channel is closed.
func (s *Service) Listen(ctx context.Context, submitted <-chan string) {
	for id := range submitted {
		if err := s.file(ctx, id); err != nil {
			slog.ErrorContext(ctx, "approval not filed", "id", id, "error", err)
		}
	}
}

func (s *Service) file(ctx context.Context, id string) error {
	record, err := approval.Load(ctx, s.db, id)
	if err != nil {
		return err
	}
	receipt, err := s.archive(ctx, record.Title)
	if err != nil {
		return err
	}
	_, err = s.db.ExecContext(ctx, updateReceipt, receipt, id)
	return err
}

// Approve marks a record as approved.
func (s *Service) Approve(ctx context.Context, id, approver string) error {
	// The row count cannot tell a missing record: MySQL also counts 0 for an unchanged one.
	if _, err := approval.Load(ctx, s.db, id); err != nil {
		return err
	}
	_, err := s.db.ExecContext(ctx, updateStatus, approval.Approved, approver, id)
	return err
}
