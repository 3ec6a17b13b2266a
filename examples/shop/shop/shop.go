// Package shop sells tickets. With package worker, it has five logic races for racevet to find.
package shop

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/bsm/redislock"

	"example.com/shop/store"
)

// The reasons for a refusal.
var (
	ErrSoldOut = errors.New("sold out")
	ErrUsed    = errors.New("coupon is used")
)

// Shop is shared by all requests.
type Shop struct {
	Store *store.Store
	Locks *redislock.Client
	// Tariff asks the box office for the price of each tier.
	Tariff func(context.Context) []Tier
	prices atomic.Pointer[map[string]int]
}

// Tier is a kind of ticket.
type Tier struct {
	Name  string
	Cents int
}

// Buy sells a ticket if a seat is left.
func (s *Shop) Buy(ctx context.Context, eventID int64, holder string) error {
	lock, err := s.Locks.Obtain(ctx, fmt.Sprint("buy:", holder), time.Minute, nil)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Release(ctx) }()

	event, err := s.Store.Event(ctx, eventID)
	if err != nil {
		return err
	}
	sold, err := s.Store.Sold(ctx, eventID)
	if err != nil {
		return err
	}
	if sold >= event.Seats {
		return ErrSoldOut
	}
	return s.Store.AddTicket(ctx, &store.Ticket{EventID: eventID, Holder: holder, Status: "open"})
}

// Redeem pays a ticket with a coupon.
func (s *Shop) Redeem(ctx context.Context, code string, ticket int64) error {
	lock, err := s.Locks.Obtain(ctx, "coupon:"+code, time.Minute, nil)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Release(ctx) }()

	return s.Store.InTx(ctx, func(ctx context.Context) error {
		coupon, err := s.Store.Coupon(ctx, code)
		if err != nil {
			return err
		}
		if coupon.Used {
			return ErrUsed
		}
		return s.Store.Spend(ctx, code, ticket)
	})
}

// Price looks a tier up in an index that is built on first use.
func (s *Shop) Price(ctx context.Context, tier string) int {
	if prices := s.prices.Load(); prices != nil {
		return (*prices)[tier]
	}
	prices := map[string]int{}
	s.prices.Store(&prices)
	for _, t := range s.Tariff(ctx) {
		prices[t.Name] = t.Cents
	}
	return prices[tier]
}
