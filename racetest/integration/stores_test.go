// Package integration tests racetest on SQLite and miniredis, and on the servers that the environment names.
package integration

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2"
	"github.com/go-sql-driver/mysql"
	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/racetest/raceredis"
)

// The engines go by the names of their drivers.
const (
	sqlite   = "sqlite"
	postgres = "pgx"
	mariadb  = "mysql"
)

var engines = []string{sqlite, postgres, mariadb}

func scratchName() string { return "racevet_" + strings.ToLower(rand.Text()[:8]) }

func server(t testing.TB, variable string) string {
	dsn := os.Getenv(variable)
	if dsn == "" {
		t.Skip(variable + " is not set")
	}
	return dsn
}

// scratch makes an empty database, and returns its DSN.
func scratch(t testing.TB, engine string) string {
	name := scratchName()
	administer := func(dsn, create, drop string) {
		admin, err := sql.Open(engine, dsn)
		require.NoError(t, err)
		exec(t, admin, create)
		t.Cleanup(func() {
			exec(t, admin, drop)
			require.NoError(t, admin.Close())
		})
	}
	switch engine {
	case postgres:
		dsn, err := url.Parse(server(t, "REFERENCE_POSTGRES"))
		require.NoError(t, err)
		administer(dsn.String(), "CREATE SCHEMA "+name, "DROP SCHEMA "+name+" CASCADE")
		query := dsn.Query()
		query.Set("search_path", name)
		dsn.RawQuery = query.Encode()
		return dsn.String()
	case mariadb:
		config, err := mysql.ParseDSN(server(t, "REFERENCE_MYSQL"))
		require.NoError(t, err)
		administer(config.FormatDSN(), "CREATE DATABASE "+name, "DROP DATABASE "+name)
		config.DBName, config.ParseTime = name, true
		return config.FormatDSN()
	}
	return filepath.Join(t.TempDir(), "test.db") + "?_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(OFF)"
}

func exec(t testing.TB, db *sql.DB, statements ...string) {
	for _, statement := range statements {
		_, err := db.ExecContext(context.Background(), statement)
		require.NoError(t, err, statement)
	}
}

// shop has events 1 and 2, with one seat each.
type shop struct {
	*sql.DB
	engine, dsn string
}

func openShop(t testing.TB, engine string) shop { return openShopAt(t, engine, scratch(t, engine)) }

func openShopAt(t testing.TB, engine, dsn string) shop {
	db := racetest.OpenDB(t, engine, dsn)
	serial := map[string]string{sqlite: "INTEGER", postgres: "SERIAL", mariadb: "INT AUTO_INCREMENT"}[engine]
	exec(t, db, "CREATE TABLE events (id INT PRIMARY KEY, seats INT NOT NULL)",
		"CREATE TABLE tickets (id "+serial+" PRIMARY KEY, event_id INT, buyer VARCHAR(40), at TIMESTAMP DEFAULT CURRENT_TIMESTAMP)")
	return shop{db, engine, dsn}
}

func (db shop) reset(s *racetest.Scenario) {
	empty := "DELETE FROM tickets"
	if db.engine == mariadb {
		empty = "TRUNCATE tickets"
	}
	s.Exec(db.DB, empty)
	var events int
	s.Must(db.QueryRow("SELECT COUNT(*) FROM events").Scan(&events))
	if events == 0 {
		s.Exec(db.DB, "INSERT INTO events VALUES (1, 1), (2, 1)")
	}
	s.Exec(db.DB, "UPDATE events SET seats = 1")
}

// buyers makes a scenario in which ann and bob do the same.
func (db shop) buyers(buy func(ctx context.Context, buyer string) error) func(*racetest.Scenario) {
	return func(s *racetest.Scenario) {
		db.reset(s)
		for _, buyer := range []string{"ann", "bob"} {
			s.Go(func(ctx context.Context) error { return buy(ctx, buyer) })
		}
	}
}

func eachEngine(t *testing.T, test func(*testing.T, shop)) {
	for _, engine := range engines {
		t.Run(engine, func(t *testing.T) { test(t, openShop(t, engine)) })
	}
}

// openRedis returns a hooked client, and n keys that are the test's own.
func openRedis(t testing.TB, n int) (*redis.Client, []string) {
	address := os.Getenv("REFERENCE_REDIS")
	if address == "" {
		address = "redis://" + miniredis.RunT(t).Addr()
	}
	options, err := redis.ParseURL(address)
	require.NoError(t, err)
	client := raceredis.Hook(redis.NewClient(options))
	var keys []string
	for range n {
		keys = append(keys, scratchName())
	}
	t.Cleanup(func() {
		require.NoError(t, client.Del(context.Background(), keys...).Err())
		require.NoError(t, client.Close())
	})
	return client, keys
}

// verdict explores a scenario, and returns "fails", "holds" or the error.
func verdict(t testing.TB, setup func(*racetest.Scenario), options ...racetest.Option) string {
	report, err := racetest.Explore(t.Context(), setup, options...)
	switch {
	case err != nil:
		return err.Error()
	case report.Failures > 0:
		t.Logf("%s\n%s", report.Witness, report.Witness.Damage)
		return "fails"
	}
	t.Log(report)
	return "holds"
}
