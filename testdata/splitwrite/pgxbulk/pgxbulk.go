// Rows that a callback makes, and a batch that goes past the transaction.

package pgxbulk

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Import(ctx context.Context, pool *pgxpool.Pool, lines []string) error {
	var id int
	if err := pool.QueryRow(ctx, "INSERT INTO statements (at) VALUES (now()) RETURNING id").Scan(&id); err != nil {
		return err
	}
	rows := pgx.CopyFromSlice(len(lines), func(i int) ([]any, error) { return []any{id, lines[i]}, nil })
	_, err := pool.CopyFrom(ctx, pgx.Identifier{"lines"}, []string{"statement_id", "text"}, rows) // want `orphan`
	return err
}

func Ship(ctx context.Context, pool *pgxpool.Pool, label string) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		var id int
		if err := tx.QueryRow(ctx, "INSERT INTO shipments (at) VALUES (now()) RETURNING id").Scan(&id); err != nil {
			return err
		}
		batch := &pgx.Batch{}
		batch.Queue("INSERT INTO parcels (shipment_id, label) VALUES ($1, $2)", id, label)
		return pool.SendBatch(ctx, batch).Close() // want `splitwrite`
	})
}
