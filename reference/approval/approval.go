// Package approval records requests for approval. An approver sets the status of a record,
// while a listener files it in an archive and stores the receipt.
package approval

import (
	"context"
	"crypto/rand"
	"database/sql"
	_ "embed"
	"errors"
)

// Schema creates the table, on any of the engines.
//
//go:embed schema.sql
var Schema string

// The states of a record.
const (
	Pending  = "pending"
	Approved = "approved"
)

// ErrNotFound means that no record has the id.
var ErrNotFound = errors.New("no such approval")

// Record is one row of approvals.
type Record struct {
	ID, Title        string
	Status, Approver string // the approver's columns
	Receipt          string // the listener's column
}

// Service approves records, and listens for new ones.
type Service interface {
	// Approve marks a record as approved.
	Approve(ctx context.Context, id, approver string) error
	// Listen files each submitted record, until the channel is closed. Run it in a goroutine.
	Listen(ctx context.Context, submitted <-chan string)
}

// Archive files a title and returns the receipt.
type Archive func(ctx context.Context, title string) (string, error)

const (
	insertRecord = `INSERT INTO approvals (id, title, status, approver, receipt) VALUES (?, ?, ?, '', '')`
	selectRecord = `SELECT id, title, status, approver, receipt FROM approvals WHERE id = ?`
)

// Submit stores a pending record, and tells the listener its id.
func Submit(ctx context.Context, db *sql.DB, submitted chan<- string, title string) (string, error) {
	id := rand.Text()
	if _, err := db.ExecContext(ctx, insertRecord, id, title, Pending); err != nil {
		return "", err
	}
	select {
	case submitted <- id:
		return id, nil
	case <-ctx.Done():
		return id, ctx.Err()
	}
}

// Load reads a record.
func Load(ctx context.Context, db *sql.DB, id string) (*Record, error) {
	var r Record
	err := db.QueryRowContext(ctx, selectRecord, id).Scan(&r.ID, &r.Title, &r.Status, &r.Approver, &r.Receipt)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return &r, nil
}
