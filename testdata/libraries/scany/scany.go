package scany

import (
	"context"
	"errors"

	"github.com/georgysavva/scany/v2/pgxscan"
	"github.com/jackc/pgx/v5"
)

var errRefused = errors.New("refused")

type Shed struct{ ID, Free int }

func Rent(ctx context.Context, conn *pgx.Conn, id int) error {
	var s Shed
	if err := pgxscan.Get(ctx, conn, &s, "SELECT * FROM sheds WHERE id = $1", id); err != nil || s.Free <= 0 {
		return errRefused
	}
	_, err := conn.Exec(ctx, "UPDATE sheds SET free = $1 WHERE id = $2", s.Free-1, id) // want `checkact: .*sheds.free.*limit exceeded`
	return err
}

func RentLocked(ctx context.Context, tx pgx.Tx, id int) error {
	var s Shed
	if err := pgxscan.Get(ctx, tx, &s, "SELECT * FROM sheds WHERE id = $1 FOR UPDATE", id); err != nil || s.Free <= 0 {
		return errRefused
	}
	_, err := tx.Exec(ctx, "UPDATE sheds SET free = $1 WHERE id = $2", s.Free-1, id)
	return err
}
