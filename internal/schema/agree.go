package schema

import (
	"slices"

	"github.com/racevet/racevet/internal/sqltext"
)

// agreed returns the table with every column of any version, and the constraints that hold in all; nil if there is none.
func agreed(versions []tableVersion) *Table {
	if len(versions) == 0 {
		return nil
	}
	all := func(holds func(*Table) bool) bool {
		return !slices.ContainsFunc(versions, func(version tableVersion) bool { return !holds(&version.Table) })
	}
	table := &Table{Name: versions[0].Name, Exclusion: all(func(t *Table) bool { return t.Exclusion })}
	for _, version := range versions {
		table.Engines |= version.Engines
		table.addColumnsOf(&version.Table)
		for _, key := range version.Keys {
			if all(func(t *Table) bool { return t.enforces(key, t.Engines == MySQL) }) {
				table.addKey(key)
			}
		}
		for _, check := range version.Checks {
			onSameColumns := func(other Check) bool { return slices.Equal(other.Columns, check.Columns) }
			if all(func(t *Table) bool { return slices.ContainsFunc(t.Checks, onSameColumns) }) {
				table.Checks = appendDistinct(table.Checks, check)
			}
		}
	}
	if slices.ContainsFunc(versions, func(version tableVersion) bool { return !version.created }) {
		table.Engines = 0 // An ORM makes its tables on any engine, whatever the SQL beside it is written for.
	}
	return table
}

// addColumnsOf adds what another definition says of the columns. A default that is known already stays.
func (t *Table) addColumnsOf(other *Table) {
	t.Computed = appendNew(t.Computed, other.Computed...)
	for _, name := range other.Spelling {
		t.spell(name)
	}
	for _, name := range other.Columns {
		var initial sqltext.Expr
		if _, known := t.Defaults[name]; !known {
			initial.Literal, initial.IsLiteral = other.Defaults[name]
		}
		t.addColumn(name, slices.Contains(other.Nullable, name), initial)
	}
}

// enforces reports whether some key of the table forbids all that the given one does.
func (t *Table) enforces(key Key, foldsAll bool) bool {
	return slices.ContainsFunc(t.Keys, func(own Key) bool {
		for _, column := range own.Columns {
			folds := foldsAll || slices.Contains(own.Folded, column)
			if !slices.Contains(key.Columns, column) || (!folds && slices.Contains(key.Folded, column)) {
				return false
			}
		}
		return own.Covers(Row{Passes: key.Where})
	})
}
