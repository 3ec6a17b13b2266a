// Package site sets up what the five services run on: their databases, schemas and Redis.
package site

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/racevet/racevet/reference/account"
	"github.com/racevet/racevet/reference/approval"
	"github.com/racevet/racevet/reference/internal/stores"
	"github.com/racevet/racevet/reference/lease"
	"github.com/racevet/racevet/reference/schemasync"
	"github.com/racevet/racevet/reference/signup"
)

// LeaseTime is the length of every lease. The proofs end one early, as an event, and never wait for it.
const LeaseTime = time.Minute

// Site is scratch space on one target. Close removes it.
type Site struct {
	*stores.Stores
	// DB and Spare are two pools on the database of approvals, sign-ups and accounts.
	DB, Spare *sql.DB
	// Shop holds the table orders, and Empty holds no table.
	Shop, Empty schemasync.Source
	Shared      *stores.Redis
	// Primary and Standby are a Redis before and after a failover that loses its data.
	Primary, Standby *stores.Redis
	Locks            *lease.Locker
}

// Open creates the databases and their tables.
func Open(ctx context.Context, target stores.Target) (*Site, error) {
	opened, err := stores.Open(ctx, target)
	if err != nil {
		return nil, err
	}
	s := &Site{Stores: opened}
	if err := errors.Join(s.openRedis(ctx), s.openMain(ctx), s.openSources(ctx)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Site) openRedis(ctx context.Context) (err error) {
	if s.Shared, err = s.Redis(ctx, "shared", stores.Shared); err != nil {
		return err
	}
	s.Locks = lease.New(s.Shared.Client, LeaseTime)
	if s.Primary, err = s.Redis(ctx, "primary", stores.Private); err != nil {
		return err
	}
	s.Standby, err = s.Redis(ctx, "standby", stores.Private)
	return err
}

func (s *Site) openMain(ctx context.Context) (err error) {
	if s.DB, err = s.Create(ctx, "main"); err != nil {
		return err
	}
	s.Spare = s.Pool("main")
	uniqueActive := signup.PartialIndex
	if s.Engine == stores.MySQL {
		uniqueActive = signup.GeneratedColumnIndex
	}
	return Exec(ctx, s.DB, approval.Schema, account.Schema, signup.Tables, uniqueActive)
}

func (s *Site) openSources(ctx context.Context) (err error) {
	s.Shop = schemasync.Source{Name: "shop", ListTables: s.ListTables()}
	s.Empty = schemasync.Source{Name: "empty", ListTables: s.ListTables()}
	if s.Empty.DB, err = s.Create(ctx, s.Empty.Name); err != nil {
		return err
	}
	if s.Shop.DB, err = s.Create(ctx, s.Shop.Name); err != nil {
		return err
	}
	return Exec(ctx, s.Shop.DB, Orders.DDL)
}

// The tables that a replica of the schema sync may want.
var (
	Orders  = schemasync.Table{Name: "orders", DDL: "CREATE TABLE orders (id INT)"}
	Refunds = schemasync.Table{Name: "refunds", DDL: "CREATE TABLE refunds (id INT)"}
)

// Exec runs statements in order.
func Exec(ctx context.Context, db *sql.DB, statements ...string) error {
	for _, statement := range statements {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}
