package proof

import (
	"context"
	"database/sql"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/racevet/racevet/racetest"
	_ "modernc.org/sqlite"

	"example.com/shop/shop"
	"example.com/shop/store"
)

var uncured = flag.Bool("uncured", false, "run TestLastSeat on the shop's own Buy, and see it fail")

type buyFunc func(ctx context.Context, db *sql.DB, event int64, buyer string) error

func shopBuy(ctx context.Context, db *sql.DB, event int64, buyer string) error {
	return (&shop.Shop{Store: &store.Store{DB: db}}).Buy(ctx, event, buyer)
}

// lastSeat has two buyers ask for one seat.
func lastSeat(t *testing.T, buy buyFunc) func(*racetest.Scenario) {
	db := racetest.OpenDB(t, "sqlite", filepath.Join(t.TempDir(), "shop.db")+"?_pragma=busy_timeout(5000)&_pragma=synchronous(OFF)")
	schema, err := os.ReadFile("../migrations/001_init.sql")
	if err == nil {
		_, err = db.Exec(string(schema))
	}
	if err != nil {
		t.Fatal(err)
	}
	return func(s *racetest.Scenario) {
		s.Exec(db, "DELETE FROM tickets", "DELETE FROM events", "INSERT INTO events VALUES (1, 1)")
		s.Go(func(ctx context.Context) error { return buy(ctx, db, 1, "ann") })
		s.Go(func(ctx context.Context) error { return buy(ctx, db, 1, "bob") })
	}
}

func TestLastSeat(t *testing.T) {
	buy := Buy
	if *uncured {
		buy = shopBuy
	}
	racetest.Check(t, lastSeat(t, buy))
}

func TestShopOversells(t *testing.T) {
	report, err := racetest.Explore(t.Context(), lastSeat(t, shopBuy))
	if err != nil {
		t.Fatal(err)
	}
	if report.Witness == nil || report.Witness.Succeeded() != 2 {
		t.Fatalf("no order sells the seat twice: %v", report)
	}
}
