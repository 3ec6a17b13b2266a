package integration

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/racetest"
)

// Skipping orders must lose no outcome: random programs end in the same ways with it and without.
func TestSkippingLosesNoOutcome(t *testing.T) {
	rdb, keys := openRedis(t, 2)
	eachEngine(t, func(t *testing.T, db shop) {
		ask := func(query string) operation {
			return func(ctx context.Context, on querier, _ int) (n int, err error) {
				err = on.QueryRowContext(ctx, query).Scan(&n)
				return n, err
			}
		}
		write := func(format string) operation {
			return func(ctx context.Context, on querier, seen int) (int, error) {
				_, err := on.ExecContext(ctx, fmt.Sprintf(format, seen))
				return 0, err
			}
		}
		operations := []operation{
			ask("SELECT seats FROM events WHERE id = 1"), ask("SELECT COUNT(*) FROM tickets"),
			write("UPDATE events SET seats = seats * 2 + %d WHERE id = 1"), write("INSERT INTO tickets (event_id) VALUES (%d)"),
		}
		for _, key := range keys {
			operations = append(operations,
				func(ctx context.Context, _ querier, _ int) (int, error) { return len(rdb.Get(ctx, key).Val()), nil },
				func(ctx context.Context, _ querier, seen int) (int, error) {
					return 0, rdb.Append(ctx, key, fmt.Sprint(seen)).Err()
				})
		}

		ran := [2]int{}
		for seed := range uint64(8) {
			random := rand.New(rand.NewPCG(13, seed))
			var programs []program
			for _, length := range [][]int{{3, 3}, {1, 1, 2}}[seed%2] {
				p := program{transaction: random.IntN(3) == 0}
				for range length {
					// Every other pair of seeds keeps to SQL.
					p.operations = append(p.operations, operations[random.IntN(4+4*int(seed/2%2))])
				}
				programs = append(programs, p)
			}
			outcomes := [2]map[string]bool{{}, {}}
			for i, options := range [][]racetest.Option{nil, {racetest.EveryOrder()}} {
				report, err := racetest.Explore(t.Context(), func(s *racetest.Scenario) {
					db.reset(s)
					s.Must(rdb.Del(s.Context(), keys...).Err())
					for i, p := range programs {
						s.Ask(func(ctx context.Context) (any, error) { return p.run(ctx, db, i+1) })
					}
					s.Invariant(func(ctx context.Context, order *racetest.Order) error {
						var seats, sum int
						s.Must(db.QueryRow("SELECT seats, (SELECT COALESCE(SUM(event_id), 0) FROM tickets) FROM events WHERE id = 1").Scan(&seats, &sum))
						outcomes[i][fmt.Sprint(order.Answers, seats, sum, rdb.MGet(ctx, keys...).Val())] = true
						return nil
					})
				}, append(options, racetest.ShipsOnSQLite())...)
				require.NoError(t, err, "seed %d", seed)
				ran[i] += report.Orders
			}
			assert.Equal(t, outcomes[1], outcomes[0], "seed %d", seed)
		}
		assert.Less(t, ran[0], ran[1])
	})
}

// operation gets a number that depends on all that its actor has read, and returns what it reads.
type operation func(ctx context.Context, on querier, seen int) (int, error)

type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

type program struct {
	transaction bool
	operations  []operation
}

func (p program) run(ctx context.Context, db shop, seen int) (int, error) {
	on, commit := querier(db), func() error { return nil }
	if p.transaction {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return 0, err
		}
		defer func() { _ = tx.Rollback() }()
		on, commit = tx, tx.Commit
	}
	for _, do := range p.operations {
		n, err := do(ctx, on, seen)
		if err != nil {
			return 0, err
		}
		seen = 7*seen + n
	}
	return seen, commit()
}
