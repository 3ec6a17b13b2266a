package sqldriver

import (
	"bytes"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/racevet/racevet/racetest/internal/sqlstep"
)

// shownRows is how many rows of a result the timeline gets.
const shownRows = 3

// fetched is a query's whole result. Reading it at once keeps the query within one step.
type fetched struct{ sets []resultSet }

type resultSet struct {
	names   []string
	columns []column
	rows    [][]driver.Value
}

// column keeps what the driver said of a column's type, which ORMs ask for.
type column struct {
	typeName                 string
	scanType                 reflect.Type
	length, precision, scale int64
	nullable                 bool

	hasLength, hasPrecision, hasNullable bool
}

func fetch(rows driver.Rows, err error) (driver.Rows, error) {
	if err != nil {
		return nil, err
	}
	all := &fetched{}
	for err == nil {
		var set resultSet
		if set, err = fetchSet(rows); err != nil {
			break
		}
		all.sets, err = append(all.sets, set), io.EOF
		if more, ok := rows.(driver.RowsNextResultSet); ok && more.HasNextResultSet() {
			err = more.NextResultSet()
		}
	}
	if closing := rows.Close(); errors.Is(err, io.EOF) {
		err = closing
	}
	if err != nil {
		return nil, err
	}
	return all, nil
}

func fetchSet(rows driver.Rows) (resultSet, error) {
	set := resultSet{names: rows.Columns()}
	for i := range set.names {
		set.columns = append(set.columns, describe(rows, i))
	}
	for {
		row := make([]driver.Value, len(set.names))
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return set, nil
		} else if err != nil {
			return set, err
		}
		for i, value := range row {
			if borrowed, ok := value.([]byte); ok {
				row[i] = bytes.Clone(borrowed)
			}
		}
		set.rows = append(set.rows, row)
	}
}

func describe(rows driver.Rows, i int) column {
	c := column{scanType: reflect.TypeFor[any]()}
	if r, ok := rows.(driver.RowsColumnTypeDatabaseTypeName); ok {
		c.typeName = r.ColumnTypeDatabaseTypeName(i)
	}
	if r, ok := rows.(driver.RowsColumnTypeScanType); ok {
		c.scanType = r.ColumnTypeScanType(i)
	}
	if r, ok := rows.(driver.RowsColumnTypeLength); ok {
		c.length, c.hasLength = r.ColumnTypeLength(i)
	}
	if r, ok := rows.(driver.RowsColumnTypePrecisionScale); ok {
		c.precision, c.scale, c.hasPrecision = r.ColumnTypePrecisionScale(i)
	}
	if r, ok := rows.(driver.RowsColumnTypeNullable); ok {
		c.nullable, c.hasNullable = r.ColumnTypeNullable(i)
	}
	return c
}

func (f *fetched) result() sqlstep.Result {
	rows := f.sets[0].rows
	var shown []string
	for _, row := range rows[:min(len(rows), shownRows)] {
		var cells []string
		for _, value := range row {
			cells = append(cells, sqlstep.Literal(value))
		}
		shown = append(shown, strings.Join(cells, ", "))
	}
	if len(rows) > shownRows {
		shown = append(shown, fmt.Sprint(len(rows)-shownRows, " more"))
	}
	if len(rows) == 0 {
		shown = []string{"no rows"}
	}
	return sqlstep.Result{Reply: strings.Join(shown, "; "), Rows: int64(len(rows))}
}

func (f *fetched) Columns() []string      { return f.sets[0].names }
func (f *fetched) Close() error           { return nil }
func (f *fetched) HasNextResultSet() bool { return len(f.sets) > 1 }

func (f *fetched) NextResultSet() error {
	if !f.HasNextResultSet() {
		return io.EOF
	}
	f.sets = f.sets[1:]
	return nil
}

func (f *fetched) Next(dest []driver.Value) error {
	set := &f.sets[0]
	if len(set.rows) == 0 {
		return io.EOF
	}
	copy(dest, set.rows[0])
	set.rows = set.rows[1:]
	return nil
}

func (f *fetched) ColumnTypeDatabaseTypeName(i int) string { return f.sets[0].columns[i].typeName }
func (f *fetched) ColumnTypeScanType(i int) reflect.Type   { return f.sets[0].columns[i].scanType }

func (f *fetched) ColumnTypeLength(i int) (int64, bool) {
	c := f.sets[0].columns[i]
	return c.length, c.hasLength
}

func (f *fetched) ColumnTypePrecisionScale(i int) (int64, int64, bool) {
	c := f.sets[0].columns[i]
	return c.precision, c.scale, c.hasPrecision
}

func (f *fetched) ColumnTypeNullable(i int) (bool, bool) {
	c := f.sets[0].columns[i]
	return c.nullable, c.hasNullable
}
