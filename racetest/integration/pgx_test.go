package integration

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/racetest/racepgx"
)

func TestPgx(t *testing.T) {
	db := openShop(t, postgres)
	pool := racepgx.NewPool(t, db.dsn)
	type write func(ctx context.Context, tx pgx.Tx, buyer string) error
	plain := func(ctx context.Context, tx pgx.Tx, buyer string) error {
		_, err := tx.Exec(ctx, "INSERT INTO tickets (event_id, buyer) VALUES (1, @buyer)", pgx.NamedArgs{"buyer": buyer})
		return err
	}
	batch := func(ctx context.Context, tx pgx.Tx, buyer string) error {
		var b pgx.Batch
		b.Queue("INSERT INTO tickets (event_id, buyer) VALUES (1, $1)", buyer)
		b.Queue("SELECT 1")
		return tx.SendBatch(ctx, &b).Close()
	}
	copied := func(ctx context.Context, tx pgx.Tx, buyer string) error {
		_, err := tx.CopyFrom(ctx, pgx.Identifier{"tickets"}, []string{"event_id", "buyer"}, pgx.CopyFromRows([][]any{{1, buyer}}))
		return err
	}
	buy := func(first string, add write) func(*racetest.Scenario) {
		return db.buyers(func(_ context.Context, buyer string) error {
			ctx := context.Background()
			return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
				var event, sold int
				if err := errors.Join(tx.QueryRow(ctx, first).Scan(&event), tx.QueryRow(ctx, check).Scan(&sold)); err != nil || sold > 0 {
					return errors.Join(err, errSoldOut)
				}
				return add(ctx, tx, buyer)
			})
		})
	}
	for name, add := range map[string]write{"statement": plain, "batch": batch, "copy": copied} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, "fails", verdict(t, buy("SELECT 1", add)))
			assert.Equal(t, "holds", verdict(t, buy(lockRow, add), racetest.Inject(racetest.FailWrites|racetest.LoseReply)))
		})
	}
	t.Run("one statement", func(t *testing.T) {
		assert.Equal(t, "fails", verdict(t, db.buyers(func(ctx context.Context, buyer string) error {
			var id int
			return pool.QueryRow(ctx, strings.Replace(ifRoom, "'BUYER'", "$1", 1)+" RETURNING id", buyer).Scan(&id)
		})))
	})
	t.Run("injected error", func(t *testing.T) {
		report, err := racetest.Explore(t.Context(), buy(lockRow, plain), racetest.Inject(racetest.FailSQL), racetest.Replay("AAAfABBBB"))
		if assert.NoError(t, err) {
			assert.ErrorIs(t, report.Witness.Answers[0].Err, racetest.ErrInjected)
		}
	})
	t.Run("write past the transaction", func(t *testing.T) {
		assert.Contains(t, verdict(t, buy(lockRow, func(ctx context.Context, _ pgx.Tx, _ string) error {
			_, err := pool.Exec(ctx, touch)
			return err
		}), racetest.Timeout(time.Second)), "A is blocked by the database in UPDATE events")
		assert.Equal(t, "holds", verdict(t, buy(lockRow, plain)))
	})
}
