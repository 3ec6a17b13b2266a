// Package broken is the approval service with one fault on each side: fullupdate.
package broken

import (
	"context"
	"database/sql"
	"log/slog"

	"github.com/racevet/racevet/reference/approval"
)

const updateRecord = `UPDATE approvals SET title = ?, status = ?, approver = ?, receipt = ? WHERE id = ?`

// Service saves the whole record to change a part of it.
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
	record.Receipt, err = s.archive(ctx, record.Title)
	if err != nil {
		return err
	}
	return s.save(ctx, record) // fault: fullupdate
}

// Approve marks a record as approved.
func (s *Service) Approve(ctx context.Context, id, approver string) error {
	record, err := approval.Load(ctx, s.db, id)
	if err != nil {
		return err
	}
	record.Status = approval.Approved
	record.Approver = approver
	return s.save(ctx, record) // fault: fullupdate
}

func (s *Service) save(ctx context.Context, r *approval.Record) error {
	_, err := s.db.ExecContext(ctx, updateRecord, r.Title, r.Status, r.Approver, r.Receipt, r.ID)
	return err
}
