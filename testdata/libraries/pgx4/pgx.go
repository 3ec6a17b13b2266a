package pgx4

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v4"
)

var errRefused = errors.New("refused")

func Moor(ctx context.Context, conn *pgx.Conn, id int) error {
	return conn.BeginFunc(ctx, func(tx pgx.Tx) error {
		var free int
		if err := tx.QueryRow(ctx, "SELECT free FROM quays WHERE id = $1", id).Scan(&free); err != nil || free <= 0 {
			return errRefused
		}
		_, err := tx.Exec(ctx, "UPDATE quays SET free = free - 1 WHERE id = $1", id) // want `checkact: .*quays.free.*limit exceeded`
		return err
	})
}

// In version 4 the command tag is a slice of bytes.
func MoorIfFree(ctx context.Context, conn *pgx.Conn, id int) error {
	var free int
	if err := conn.QueryRow(ctx, "SELECT free FROM quays WHERE id = $1", id).Scan(&free); err != nil || free <= 0 {
		return errRefused
	}
	tag, err := conn.Exec(ctx, "UPDATE quays SET free = free - 1 WHERE id = $1 AND free > 0", id)
	if err != nil || tag.RowsAffected() == 0 {
		return errRefused
	}
	return nil
}
