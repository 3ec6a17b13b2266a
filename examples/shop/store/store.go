// Package store holds the shop's SQL.
package store

import (
	"context"
	"database/sql"
	"errors"
)

// Store is one region's database.
type Store struct{ DB *sql.DB }

// Seats returns the size of an event.
func (s *Store) Seats(ctx context.Context, event int64) (seats int, err error) {
	err = s.DB.QueryRowContext(ctx, `SELECT seats FROM events WHERE id = $1`, event).Scan(&seats)
	return seats, err
}

// Sold counts an event's tickets.
func (s *Store) Sold(ctx context.Context, event int64) (sold int, err error) {
	err = s.DB.QueryRowContext(ctx, `SELECT count(*) FROM tickets WHERE event_id = $1`, event).Scan(&sold)
	return sold, err
}

// AddTicket records a sale.
func (s *Store) AddTicket(ctx context.Context, event int64, buyer string) error {
	_, err := s.DB.ExecContext(ctx, `INSERT INTO tickets (event_id, buyer) VALUES ($1, $2)`, event, buyer)
	return err
}

// SentReminders lists the reminders that are no longer needed.
func (s *Store) SentReminders(ctx context.Context) (ids []int64, err error) {
	rows, err := s.DB.QueryContext(ctx, `SELECT id FROM reminders WHERE sent`)
	if err != nil {
		return nil, err
	}
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, errors.Join(err, rows.Close())
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}

// DeleteReminders removes reminders.
func (s *Store) DeleteReminders(ctx context.Context, ids []int64) error {
	_, err := s.DB.ExecContext(ctx, `DELETE FROM reminders WHERE id = ANY($1)`, ids)
	return err
}
