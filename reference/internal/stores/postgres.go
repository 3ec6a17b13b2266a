package stores

import (
	"context"
	"database/sql/driver"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// postgresServer gives each scratch database a schema.
type postgresServer struct {
	remote
	config *pgx.ConnConfig
}

func openPostgres(ctx context.Context, dsn string) (*postgresServer, error) {
	config, err := pgx.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	admin, err := dial(ctx, stdlib.GetConnector(*config))
	return &postgresServer{admin, config}, err
}

func (p *postgresServer) create(ctx context.Context, database string) error {
	return p.exec(ctx, "CREATE SCHEMA "+database)
}

func (p *postgresServer) drop(ctx context.Context, database string) error {
	return p.exec(ctx, "DROP SCHEMA "+database+" CASCADE")
}

func (p *postgresServer) connector(database string) driver.Connector {
	config := p.config.Copy()
	config.RuntimeParams["search_path"] = database
	return opener{p.Driver(), func(ctx context.Context) (driver.Conn, error) {
		conn, err := stdlib.GetConnector(*config).Connect(ctx)
		if err != nil {
			return nil, err
		}
		return renumbering{conn.(*stdlib.Conn)}, nil
	}}
}

func (*postgresServer) listTables() string {
	return `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
}

// renumbering is a connection that turns ? into PostgreSQL's placeholders.
type renumbering struct{ *stdlib.Conn }

func (c renumbering) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return c.Conn.ExecContext(ctx, renumber(query), args)
}

func (c renumbering) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return c.Conn.QueryContext(ctx, renumber(query), args)
}

// renumber relies on the services' SQL, which has no ? inside a literal or comment.
func renumber(query string) string {
	for n := range strings.Count(query, "?") {
		query = strings.Replace(query, "?", fmt.Sprintf("$%d", n+1), 1)
	}
	return query
}
