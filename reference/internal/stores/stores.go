// Package stores opens scratch databases and Redis namespaces whose operations are steps of package racetest.
package stores

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alicebob/miniredis/v2"

	"github.com/racevet/racevet/racetest"
)

// Engine is a kind of SQL database.
type Engine string

// The engines. MySQL stands for MariaDB too.
const (
	SQLite   Engine = "sqlite"
	Postgres Engine = "postgres"
	MySQL    Engine = "mysql"
)

// Target says where to run. The zero DSN and RedisURL are the embedded SQLite and miniredis.
type Target struct {
	Engine   Engine
	DSN      string
	RedisURL string
}

// Targets returns one target for each SQL server named in the environment, or else the embedded one.
func Targets() []Target {
	redisURL := os.Getenv("REFERENCE_REDIS")
	var targets []Target
	for _, engine := range []Engine{Postgres, MySQL} {
		if dsn := os.Getenv("REFERENCE_" + strings.ToUpper(string(engine))); dsn != "" {
			targets = append(targets, Target{Engine: engine, DSN: dsn, RedisURL: redisURL})
		}
	}
	if len(targets) == 0 {
		return []Target{{Engine: SQLite, RedisURL: redisURL}}
	}
	return targets
}

// String names the two stores.
func (t Target) String() string {
	if t.RedisURL == "" {
		return string(t.Engine) + "+miniredis"
	}
	return string(t.Engine) + "+redis"
}

// Stores creates scratch space on a target, and removes it on Close. It touches nothing else there.
type Stores struct {
	Engine   Engine
	server   server
	redisURL string
	prefix   string
	undo     []func() error
}

// Open connects to the target.
func Open(ctx context.Context, target Target) (*Stores, error) {
	s := &Stores{Engine: target.Engine, redisURL: target.RedisURL, prefix: "racevet_" + strings.ToLower(rand.Text()[:8]) + "_"}
	var err error
	switch target.Engine {
	case SQLite:
		s.server, err = openSQLite()
	case Postgres:
		s.server, err = openPostgres(ctx, target.DSN)
	case MySQL:
		s.server, err = openMySQL(ctx, target.DSN)
	default:
		err = errors.ErrUnsupported
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", target.Engine, err)
	}
	s.undo = append(s.undo, s.server.Close)

	if s.redisURL == "" {
		embedded, err := miniredis.Run()
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
		s.redisURL = "redis://" + embedded.Addr()
		s.undo = append(s.undo, func() error { embedded.Close(); return nil })
	}
	return s, nil
}

// Close closes every connection and removes the scratch space.
func (s *Stores) Close() (err error) {
	for _, undo := range slices.Backward(s.undo) {
		err = errors.Join(err, undo())
	}
	return err
}

// Create makes an empty database, and returns a pool on it.
func (s *Stores) Create(ctx context.Context, name string) (*sql.DB, error) {
	if err := s.server.create(ctx, s.prefix+name); err != nil {
		return nil, fmt.Errorf("create database %s: %w", name, err)
	}
	s.undo = append(s.undo, func() error { return s.server.drop(context.WithoutCancel(ctx), s.prefix+name) })
	return s.Pool(name), nil
}

// Pool returns another pool on a database that Create made.
func (s *Stores) Pool(name string) *sql.DB {
	const size = 20
	db := sql.OpenDB(racetest.Connector(s.server.connector(s.prefix + name)))
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	s.undo = append(s.undo, db.Close)
	return db
}

// ListTables returns the engine's query for the tables of the current database.
func (s *Stores) ListTables() string { return s.server.listTables() }
