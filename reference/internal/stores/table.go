package stores

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strings"
)

// table is a query's whole result. Reading it at once keeps the query within one step.
type table struct {
	columns []string
	rows    [][]driver.Value
}

func fetch(ctx context.Context, conn driver.QueryerContext, query string, args []driver.NamedValue) (_ *table, err error) {
	rows, err := conn.QueryContext(ctx, query, args)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	t := &table{columns: rows.Columns()}
	for {
		row := make([]driver.Value, len(t.columns))
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return nil, err
		}
		for i, value := range row {
			if borrowed, ok := value.([]byte); ok {
				row[i] = string(borrowed)
			}
		}
		t.rows = append(t.rows, row)
	}
}

func (t *table) Columns() []string { return t.columns }
func (t *table) Close() error      { return nil }

func (t *table) Next(dest []driver.Value) error {
	if len(t.rows) == 0 {
		return io.EOF
	}
	copy(dest, t.rows[0])
	t.rows = t.rows[1:]
	return nil
}

func (t *table) String() string {
	if len(t.rows) == 0 {
		return "no rows"
	}
	var rows []string
	for _, row := range t.rows {
		var cells []string
		for _, value := range row {
			cells = append(cells, literal(value))
		}
		rows = append(rows, strings.Join(cells, ", "))
	}
	return strings.Join(rows, "; ")
}

// inline shows a statement with its arguments in place, for the timeline only.
func inline(query string, args []driver.NamedValue) string {
	parts := strings.SplitN(query, "?", len(args)+1)
	for i := range len(parts) - 1 {
		parts[i] += literal(args[i].Value)
	}
	return strings.Join(parts, "")
}

func literal(value driver.Value) string {
	switch value := value.(type) {
	case nil:
		return "NULL"
	case string:
		return "'" + value + "'"
	default:
		return fmt.Sprint(value)
	}
}
