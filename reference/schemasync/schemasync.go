// Package schemasync keeps a Redis cache of which data source holds which table.
// Every replica rebuilds it when it starts, and then creates the tables that it misses.
package schemasync

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// The Redis keys that all replicas share.
const (
	CacheKey = "schemasync:tables" // a hash from table to source
	LockKey  = "schemasync:lock"
)

// ErrUnknownTable means that no source holds the table.
var ErrUnknownTable = errors.New("no source holds that table")

// Replica is one instance of the service.
type Replica interface {
	// Start rebuilds the cache and creates the wanted tables that no source holds.
	Start(ctx context.Context) error
	// Locate names the source that holds a table.
	Locate(ctx context.Context, table string) (string, error)
}

// Table is a table that the service needs.
type Table struct {
	Name string
	DDL  string
}

// Source is one database.
type Source struct {
	Name string
	DB   *sql.DB
	// ListTables is the engine's query for the names of the tables in DB.
	ListTables string
	Wanted     []Table
}

// Tables lists the tables that the source holds now.
func (s Source) Tables(ctx context.Context) (tables []string, err error) {
	rows, err := s.DB.QueryContext(ctx, s.ListTables)
	if err != nil {
		return nil, fmt.Errorf("list tables of %s: %w", s.Name, err)
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var table string
		if err := rows.Scan(&table); err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, rows.Err()
}
