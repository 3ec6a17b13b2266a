// Package store holds the shop's tables and queries.
package store

import (
	"context"

	"gorm.io/gorm"
)

// Event is a show with a number of seats.
type Event struct {
	ID    int64
	Seats int64
}

// Ticket is one seat at an event.
type Ticket struct {
	ID      int64
	EventID int64
	Holder  string
	Status  string
}

// Coupon is good for one ticket's price.
type Coupon struct {
	Code string `gorm:"primaryKey;size:32"`
	Used bool
}

// Store is one region's database.
type Store struct{ DB *gorm.DB }

type txKey struct{}

// InTx runs work in a transaction, which the context carries to every query.
func (s *Store) InTx(ctx context.Context, work func(context.Context) error) error {
	return s.conn(ctx).Transaction(func(tx *gorm.DB) error {
		return work(context.WithValue(ctx, txKey{}, tx))
	})
}

func (s *Store) conn(ctx context.Context) *gorm.DB {
	if tx, ok := ctx.Value(txKey{}).(*gorm.DB); ok {
		return tx
	}
	return s.DB.WithContext(ctx)
}

// Migrate creates the tables.
func (s *Store) Migrate() error { return s.DB.AutoMigrate(&Event{}, &Ticket{}, &Coupon{}) }

// Event loads an event.
func (s *Store) Event(ctx context.Context, id int64) (event Event, err error) {
	err = s.conn(ctx).First(&event, id).Error
	return event, err
}

// Sold counts an event's tickets.
func (s *Store) Sold(ctx context.Context, event int64) (sold int64, err error) {
	err = s.conn(ctx).Model(&Ticket{}).Where("event_id = ?", event).Count(&sold).Error
	return sold, err
}

// Ticket loads a ticket.
func (s *Store) Ticket(ctx context.Context, id int64) (ticket Ticket, err error) {
	err = s.conn(ctx).First(&ticket, id).Error
	return ticket, err
}

// AddTicket records a sale.
func (s *Store) AddTicket(ctx context.Context, ticket *Ticket) error {
	return s.conn(ctx).Create(ticket).Error
}

// SaveTicket stores a changed ticket.
func (s *Store) SaveTicket(ctx context.Context, ticket *Ticket) error {
	return s.conn(ctx).Save(ticket).Error
}

// Transfer gives a ticket to somebody else.
func (s *Store) Transfer(ctx context.Context, id int64, holder string) error {
	return s.conn(ctx).Model(&Ticket{}).Where("id = ?", id).Update("holder", holder).Error
}

// Cancelled lists the tickets that nobody needs any more.
func (s *Store) Cancelled(ctx context.Context) (ids []int64, err error) {
	err = s.conn(ctx).Model(&Ticket{}).Where("status = ?", "cancelled").Pluck("id", &ids).Error
	return ids, err
}

// DeleteTickets removes tickets.
func (s *Store) DeleteTickets(ctx context.Context, ids []int64) error {
	return s.conn(ctx).Delete(&Ticket{}, ids).Error
}

// Coupon loads a coupon.
func (s *Store) Coupon(ctx context.Context, code string) (coupon Coupon, err error) {
	err = s.conn(ctx).First(&coupon, "code = ?", code).Error
	return coupon, err
}

// Spend uses a coupon up, and pays a ticket with it.
func (s *Store) Spend(ctx context.Context, code string, ticket int64) error {
	if err := s.conn(ctx).Model(&Coupon{}).Where("code = ?", code).Update("used", true).Error; err != nil {
		return err
	}
	return s.conn(ctx).Model(&Ticket{}).Where("id = ?", ticket).Update("status", "paid").Error
}
