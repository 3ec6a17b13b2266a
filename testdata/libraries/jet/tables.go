package jet

import "github.com/go-jet/jet/v2/postgres"

// This file has the shape of the code that jet generates.

type Rower struct {
	ID     int64 `sql:"primary_key"`
	Email  string
	Nick   string
	Metres int64
}

var Rowers = newRowersTable("public", "rowers", "")

type rowersTable struct {
	postgres.Table

	ID, Metres  postgres.ColumnInteger
	Email, Nick postgres.ColumnString

	AllColumns, MutableColumns postgres.ColumnList
}

type RowersTable struct {
	rowersTable

	EXCLUDED rowersTable
}

func newRowersTable(schema, table, alias string) *RowersTable {
	return &RowersTable{rowersTable: describeRowers(schema, table, alias), EXCLUDED: describeRowers("", "excluded", "")}
}

func describeRowers(schema, table, alias string) rowersTable {
	id, metres := postgres.IntegerColumn("id"), postgres.IntegerColumn("metres")
	email, nick := postgres.StringColumn("email"), postgres.StringColumn("nick")
	all := postgres.ColumnList{id, email, nick, metres}
	return rowersTable{
		Table: postgres.NewTable(schema, table, alias, all...), ID: id, Metres: metres, Email: email, Nick: nick,
		AllColumns: all, MutableColumns: postgres.ColumnList{email, nick, metres},
	}
}
