// Package shop sells tickets. It has three logic races, for racevet to find.
package shop

import (
	"context"
	"errors"
	"sync/atomic"

	"example.com/shop/store"
)

// ErrSoldOut means that an event has no seat left.
var ErrSoldOut = errors.New("sold out")

// Shop is shared by all requests.
type Shop struct {
	Store   *store.Store
	Regions []*store.Store
	Tiers   []Tier
	prices  atomic.Pointer[map[string]int]
}

// Tier is a kind of ticket.
type Tier struct {
	Name  string
	Cents int
}

// Buy sells a ticket if a seat is left.
func (s *Shop) Buy(ctx context.Context, event int64, buyer string) error {
	seats, err := s.Store.Seats(ctx, event)
	if err != nil {
		return err
	}
	sold, err := s.Store.Sold(ctx, event)
	if err != nil {
		return err
	}
	if sold >= seats {
		return ErrSoldOut
	}
	return s.Store.AddTicket(ctx, event, buyer)
}

// Price looks a tier up in an index that is built on first use.
func (s *Shop) Price(tier string) int {
	if prices := s.prices.Load(); prices != nil {
		return (*prices)[tier]
	}
	prices := map[string]int{}
	s.prices.Store(&prices)
	for _, t := range s.Tiers {
		prices[t.Name] = t.Cents
	}
	return prices[tier]
}

// Tidy deletes the sent reminders of every region.
func (s *Shop) Tidy(ctx context.Context) error {
	for _, region := range s.Regions {
		sent, err := region.SentReminders(ctx)
		if err != nil {
			return err
		}
		if len(sent) == 0 {
			return nil
		}
		if err := region.DeleteReminders(ctx, sent); err != nil {
			return err
		}
	}
	return nil
}
