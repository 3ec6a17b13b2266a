package pgx

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

var errRefused = errors.New("refused")

type Berth struct {
	ID   int
	Free int
}

func Book(ctx context.Context, pool *pgxpool.Pool, id int) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		var free int
		if err := tx.QueryRow(ctx, "SELECT free FROM berths WHERE id = $1", id).Scan(&free); err != nil || free <= 0 {
			return errRefused
		}
		_, err := tx.Exec(ctx, "UPDATE berths SET free = free - 1 WHERE id = $1", id) // want `checkact: .*berths.free.*limit exceeded`
		return err
	})
}

func BookRepeatable(ctx context.Context, pool *pgxpool.Pool, id int) error {
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
		var free int
		if err := tx.QueryRow(ctx, "SELECT free FROM berths WHERE id = $1", id).Scan(&free); err != nil || free <= 0 {
			return errRefused
		}
		_, err := tx.Exec(ctx, "UPDATE berths SET free = free - 1 WHERE id = $1", id)
		return err
	})
}

func Release(ctx context.Context, pool *pgxpool.Pool, id int) error {
	rows, _ := pool.Query(ctx, "SELECT id, free FROM berths WHERE id = @id", pgx.NamedArgs{"id": id})
	berth, err := pgx.CollectOneRow(rows, pgx.RowToStructByName[Berth])
	if err != nil {
		return err
	}
	_, err = pool.Exec(ctx, "UPDATE berths SET free = @free WHERE id = @id", pgx.NamedArgs{"id": id, "free": berth.Free + 1}) // want `checkact: .*lost update`
	return err
}

func BookIfFree(ctx context.Context, conn *pgx.Conn, id int) error {
	var free int
	if err := conn.QueryRow(ctx, "SELECT free FROM berths WHERE id = $1", id).Scan(&free); err != nil || free <= 0 {
		return errRefused
	}
	tag, err := conn.Exec(ctx, "UPDATE berths SET free = free - 1 WHERE id = $1 AND free > 0", id)
	if err != nil || tag.RowsAffected() == 0 {
		return errRefused
	}
	return nil
}

func BookInBatch(ctx context.Context, pool *pgxpool.Pool, id int) error {
	var free int
	if err := pool.QueryRow(ctx, "SELECT free FROM berths WHERE id = $1", id).Scan(&free); err != nil || free <= 0 {
		return errRefused
	}
	batch := &pgx.Batch{}
	batch.Queue("UPDATE berths SET free = free - 1 WHERE id = $1", id)
	return pool.SendBatch(ctx, batch).Close() // want `checkact: .*berths.free.*limit exceeded`
}

// A batch is one transaction.
func Move(ctx context.Context, pool *pgxpool.Pool, from, to, n int) error {
	var batch pgx.Batch
	batch.Queue("UPDATE berths SET free = free - $2 WHERE id = $1", from, n)
	batch.Queue("UPDATE berths SET free = free + $2 WHERE id = $1", to, n)
	return pool.SendBatch(ctx, &batch).Close()
}

func BookCounted(ctx context.Context, pool *pgxpool.Pool, quay int) error {
	rows, _ := pool.Query(ctx, "SELECT count(*) FROM moorings WHERE quay = $1", quay)
	var n int
	if _, err := pgx.ForEachRow(rows, []any{&n}, func() error { return nil }); err != nil || n >= 8 {
		return errRefused
	}
	_, err := pool.Exec(ctx, "INSERT INTO moorings (quay) VALUES ($1)", quay) // want `checkact: .*limit exceeded`
	return err
}
