package stores

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
)

// server is all that differs between the engines.
type server interface {
	io.Closer
	create(ctx context.Context, database string) error
	drop(ctx context.Context, database string) error
	connector(database string) driver.Connector
	listTables() string
}

// remote is what the two real servers share: a pool for administration.
type remote struct{ *sql.DB }

func dial(ctx context.Context, connector driver.Connector) (remote, error) {
	admin := sql.OpenDB(connector)
	if err := admin.PingContext(ctx); err != nil {
		return remote{}, errors.Join(err, admin.Close())
	}
	return remote{admin}, nil
}

func (r remote) exec(ctx context.Context, statement string) error {
	_, err := r.ExecContext(ctx, statement)
	return err
}

// opener is a connector that calls a function.
type opener struct {
	driver driver.Driver
	open   func(context.Context) (driver.Conn, error)
}

func (o opener) Driver() driver.Driver                            { return o.driver }
func (o opener) Connect(ctx context.Context) (driver.Conn, error) { return o.open(ctx) }
