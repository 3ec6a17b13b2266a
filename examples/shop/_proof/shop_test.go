// Package proof shows with racetest that the shop's five races are real, and that the cures which racevet names work.
package proof

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/racevet/racevet/racetest"

	"example.com/shop/api"
	"example.com/shop/shop"
	"example.com/shop/store"
	"example.com/shop/worker"
)

var check = flag.Bool("check", false, "fail with the order that does damage, as your own test would; without it, expect such an order")

func init() { gin.SetMode(gin.ReleaseMode) }

// prove runs a scenario in every order.
func prove(t *testing.T, scenario func(*racetest.Scenario)) {
	t.Helper()
	if *check {
		racetest.Check(t, scenario)
		return
	}
	report, err := racetest.Explore(t.Context(), scenario)
	if err != nil {
		t.Fatal(err)
	}
	if report.Witness == nil {
		t.Fatalf("no order does damage: %v", report)
	}
}

func post(target string) *http.Request { return httptest.NewRequest(http.MethodPost, target, nil) }

// Two buyers ask for one seat.
func TestLastSeat(t *testing.T) {
	db, locks := openRegion(t), openLocks(t)
	prove(t, func(s *racetest.Scenario) {
		db.reset(s, "INSERT INTO events (id, seats) VALUES (1, 1)")
		handler := api.Handler(&shop.Shop{Store: db.Store, Locks: locks(s)})
		s.Request(handler, post("/events/1/tickets?holder=ann"))
		s.Request(handler, post("/events/1/tickets?holder=bob"))
	})
}

// Two tickets are paid with one coupon.
func TestOneCoupon(t *testing.T) {
	if server == "" {
		t.Skip("SQLite lets one transaction write at a time, which hides this race; set REFERENCE_MYSQL")
	}
	db, locks := openRegion(t), openLocks(t)
	prove(t, func(s *racetest.Scenario) {
		db.reset(s, "INSERT INTO coupons (code, used) VALUES ('free', false)", ticket(1, "open"), ticket(2, "open"))
		handler := api.Handler(&shop.Shop{Store: db.Store, Locks: locks(s)})
		s.Request(handler, post("/tickets/1/coupon?code=free"))
		s.Request(handler, post("/tickets/2/coupon?code=free"))
	})
}

// A payment arrives while its ticket changes hands.
func TestPaymentAndTransfer(t *testing.T) {
	db := openRegion(t)
	prove(t, func(s *racetest.Scenario) {
		db.reset(s, ticket(1, "open"))
		s.Go(func(ctx context.Context) error { return worker.MarkPaid(ctx, db.Store, 1) })
		s.Request(api.Handler(&shop.Shop{Store: db.Store}), post("/tickets/1/holder?holder=bob"))
	})
}

// Two visitors are the first to ask for a price.
func TestFirstPrice(t *testing.T) {
	tariff := func(ctx context.Context) []shop.Tier {
		racetest.Step(ctx, "asks the box office")
		return []shop.Tier{{Name: "stalls", Cents: 4500}}
	}
	prove(t, func(s *racetest.Scenario) {
		handler := api.Handler(&shop.Shop{Tariff: tariff})
		for range 2 {
			s.Request(handler, httptest.NewRequest(http.MethodGet, "/prices/stalls", nil))
		}
	})
}

// Only the second region has something to tidy.
func TestQuietRegion(t *testing.T) {
	quiet, busy := openRegion(t), openRegion(t)
	prove(t, func(s *racetest.Scenario) {
		busy.reset(s, ticket(1, "cancelled"))
		s.Go(func(ctx context.Context) error { return worker.Tidy(ctx, []*store.Store{quiet.Store, busy.Store}) })
		s.Invariant(func(ctx context.Context, _ *racetest.Order) error {
			left, err := busy.Cancelled(ctx)
			if s.Must(err); len(left) > 0 {
				return errors.New("a cancelled ticket is left")
			}
			return nil
		})
	})
}

func ticket(id int, status string) string {
	return fmt.Sprintf("INSERT INTO tickets (id, event_id, holder, status) VALUES (%d, 1, 'ann', '%s')", id, status)
}
