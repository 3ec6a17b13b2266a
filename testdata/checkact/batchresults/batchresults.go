// The results of a batch's statements come in turn, or through callbacks.

package batchresults

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

var errRefused = errors.New("refused")

func InTurn(ctx context.Context, conn *pgx.Conn, id int) error {
	var left, most int
	batch := &pgx.Batch{}
	batch.Queue("SELECT days FROM allowances WHERE id = $1", id)
	batch.Queue("SELECT most FROM policies")
	results := conn.SendBatch(ctx, batch)
	if results.QueryRow().Scan(&left) != nil || results.QueryRow().Scan(&most) != nil || left < 1 {
		return errRefused
	}
	_, err := conn.Exec(ctx, "UPDATE allowances SET days = days - 1 WHERE id = $1", id) // want `limit exceeded`
	return err
}

func ByCallback(ctx context.Context, conn *pgx.Conn, id int) error {
	var left int
	batch := &pgx.Batch{}
	batch.Queue("SELECT seats FROM shows WHERE id = $1", id).QueryRow(func(row pgx.Row) error { return row.Scan(&left) })
	if conn.SendBatch(ctx, batch).Close() != nil || left < 1 {
		return errRefused
	}
	_, err := conn.Exec(ctx, "UPDATE shows SET seats = seats - 1 WHERE id = $1", id) // want `limit exceeded`
	return err
}
