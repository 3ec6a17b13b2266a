// Package worker does the shop's work in the background.
package worker

import (
	"context"
	"log"
	"strconv"

	"github.com/redis/go-redis/v9"

	"example.com/shop/store"
)

// Listen books the payments that the bank announces.
func Listen(ctx context.Context, rdb *redis.Client, db *store.Store) {
	for message := range rdb.Subscribe(ctx, "payments").Channel() {
		id, err := strconv.ParseInt(message.Payload, 10, 64)
		if err == nil {
			err = MarkPaid(ctx, db, id)
		}
		if err != nil {
			log.Print(err)
		}
	}
}

// MarkPaid books one payment.
func MarkPaid(ctx context.Context, db *store.Store, id int64) error {
	ticket, err := db.Ticket(ctx, id)
	if err != nil {
		return err
	}
	ticket.Status = "paid"
	return db.SaveTicket(ctx, &ticket)
}

// Tidy deletes the cancelled tickets of every region.
func Tidy(ctx context.Context, regions []*store.Store) error {
	for _, region := range regions {
		ids, err := region.Cancelled(ctx)
		if err != nil {
			return err
		}
		if len(ids) == 0 {
			return nil
		}
		if err := region.DeleteTickets(ctx, ids); err != nil {
			return err
		}
	}
	return nil
}
