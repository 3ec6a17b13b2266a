// Package racepgx makes steps of the statements of a pgx pool, for package racetest.
// Code that uses pgx through database/sql needs only racetest.OpenDB.
package racepgx

import (
	"context"
	"database/sql"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/multitracer"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/racevet/racevet/racetest/internal/sched"
	"github.com/racevet/racevet/racetest/internal/sqlstep"
)

// closeTime bounds the wait for a pool to close, which never ends if the code under test has leaked a connection.
const closeTime = 2 * time.Second

// NewPool is [pgxpool.New] for a pool whose statements are steps. It is closed when the test ends.
// Outside an actor it is an ordinary pool.
func NewPool(t testing.TB, dsn string) *pgxpool.Pool {
	t.Helper()
	config, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		t.Fatalf("racepgx: %v", err)
	}
	Hook(config)
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(t.Context()), config)
	if err != nil {
		t.Fatalf("racepgx: %v", err)
	}
	t.Cleanup(func() { sched.Within(closeTime, pool.Close) })
	return pool
}

// Hook changes a configuration, so that the statements of a pool that is made from it are steps.
// Call it last: it keeps the tracer and the callbacks that are set by then.
func Hook(config *pgxpool.Config) {
	if _, hooked := config.ConnConfig.Tracer.(interface{ hooked() }); hooked {
		return
	}
	plain := config.Copy()
	plain.ConnConfig.Tracer, plain.MinConns, plain.MinIdleConns = nil, 0, 0
	hook := &tracer{pool: sqlstep.Pool{
		Store: sched.Store{Name: "the pgx pool"},
		Admin: func(ctx context.Context) (*sql.DB, func() error, error) {
			pool, err := pgxpool.NewWithConfig(ctx, plain.Copy())
			if err != nil {
				return nil, nil, err
			}
			admin := stdlib.OpenDBFromPool(pool)
			return admin, func() error { defer pool.Close(); return admin.Close() }, nil
		},
	}}
	tracers := []pgx.QueryTracer{hook}
	if own := config.ConnConfig.Tracer; own != nil {
		tracers = append(tracers, own)
	}
	config.ConnConfig.Tracer = hookedTracer{multitracer.New(tracers...)}

	// What these callbacks send depends on whether a connection is new, so it must not be a step.
	if after := config.AfterConnect; after != nil {
		config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error { return after(sched.Bypass(ctx), conn) }
	}
	if prepare := config.PrepareConn; prepare != nil {
		config.PrepareConn = func(ctx context.Context, conn *pgx.Conn) (bool, error) { return prepare(sched.Bypass(ctx), conn) }
	}
}

type hookedTracer struct{ *multitracer.Tracer }

func (hookedTracer) hooked() {}
