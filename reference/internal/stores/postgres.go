package stores

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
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

func (p *postgresServer) connect(ctx context.Context, database string) (*session, error) {
	config := p.config.Copy()
	config.RuntimeParams["search_path"] = database
	opened, err := stdlib.GetConnector(*config).Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := opened.(*stdlib.Conn)
	pid := conn.Conn().PgConn().PID()
	return watch(conn, func(ctx context.Context) (blocked bool, err error) {
		err = p.QueryRowContext(ctx, `SELECT cardinality(pg_blocking_pids($1)) > 0`, pid).Scan(&blocked)
		return blocked, err
	}), nil
}

func (*postgresServer) listTables() string {
	return `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
}

// rebind relies on the services' SQL, which has no ? inside a literal or comment.
func (*postgresServer) rebind(query string) string {
	for n := range strings.Count(query, "?") {
		query = strings.Replace(query, "?", fmt.Sprintf("$%d", n+1), 1)
	}
	return query
}

func (*postgresServer) conflict(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch failure.Code {
		case "40001", "40P01", "23505": // serialization failure, deadlock, duplicate key
			return "PostgreSQL error " + failure.Code
		}
	}
	return ""
}
