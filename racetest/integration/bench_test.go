package integration

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/racetest"
)

// BenchmarkOrders explores two correct purchases of six steps each, with skipping and without.
func BenchmarkOrders(b *testing.B) {
	for _, engine := range engines {
		for name, options := range map[string][]racetest.Option{"skipping": nil, "every": {racetest.EveryOrder()}} {
			b.Run(engine+"/"+name, func(b *testing.B) {
				db := openShop(b, engine)
				rdb, keys := openRedis(b, 2)
				setup := db.buyers(func(ctx context.Context, buyer string) error {
					return errors.Join(
						rdb.Exists(ctx, keys[0]).Err(),
						db.script("SELECT seats FROM events", "SELECT COUNT(*) FROM tickets", touch, insert)(ctx, buyer),
						rdb.Del(ctx, keys[1]).Err())
				})
				orders := 0
				for b.Loop() {
					report, err := racetest.Explore(b.Context(), setup, options...)
					require.NoError(b, err)
					require.Zero(b, report.Failures)
					orders = report.Orders
				}
				b.ReportMetric(float64(orders), "orders")
				b.ReportMetric(float64(orders*b.N)/b.Elapsed().Seconds(), "orders/s")
			})
		}
	}
}
