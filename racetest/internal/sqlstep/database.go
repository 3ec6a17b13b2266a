package sqlstep

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"github.com/racevet/racevet/racetest/internal/sched"
)

// store is the kind of store in each statement's access.
const store = "sql"

// Pool is what the connections of one pool share.
type Pool struct {
	sched.Store
	// Admin opens unscheduled connections to the same database, for racetest's own questions. They only read.
	Admin func(context.Context) (admin *sql.DB, closeAdmin func() error, err error)
}

// database is a pool's database, for the length of an exploration.
type database struct {
	admin      *sql.DB
	closeAdmin func() error
	identity   string

	mu      sync.Mutex
	catalog catalog // nil if it must be read again
}

func (d *database) Close() error { return d.closeAdmin() }

func (p *Pool) open(caller *sched.Caller, engine *Engine) (*database, error) {
	return sched.Keep(caller, &p.Store, func(ctx context.Context) (_ *database, err error) {
		d := &database{}
		if d.admin, d.closeAdmin, err = p.Admin(ctx); err != nil {
			return nil, err
		}
		if err = d.admin.QueryRowContext(ctx, engine.identity).Scan(&d.identity); err == nil && d.identity == "" {
			err = errors.New("an in-memory SQLite database has no locks between connections as a file has; use a file in t.TempDir()")
		}
		if err != nil {
			return nil, errors.Join(err, d.Close())
		}
		return d, nil
	})
}

func (d *database) currentCatalog(ctx context.Context, engine *Engine) (_ catalog, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.catalog == nil {
		if d.catalog, err = readCatalog(ctx, d.admin, engine); err != nil {
			return nil, fmt.Errorf("read the database's catalog: %w", err)
		}
	}
	return d.catalog, nil
}

func (d *database) forgetCatalog() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.catalog = nil
}
