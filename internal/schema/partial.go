package schema

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/racevet/racevet/internal/sqltext"
)

// Row is what is known of a row. Column names are compared as Canon does.
type Row struct {
	// Passes holds conditions that the row meets. A comparison with a value that is no literal shows that
	// the column is not NULL.
	Passes []sqltext.Predicate
}

// Covers reports whether the row is shown to lie within the key. Every row lies within a key that is not partial.
func (k Key) Covers(row Row) bool { return row.meetsAll(k.Where) }

func (r Row) meetsAll(conditions []sqltext.Predicate) bool {
	return !slices.ContainsFunc(conditions, func(p sqltext.Predicate) bool { return !r.meets(p) })
}

func (r Row) meets(wanted sqltext.Predicate) bool {
	if slices.ContainsFunc(wanted.Any, r.meetsAll) {
		return true
	}
	return slices.ContainsFunc(r.Passes, func(known sqltext.Predicate) bool {
		if known.Op == "other" || wanted.Op == "other" {
			return reflect.DeepEqual(known, wanted)
		}
		return Canon(known.Column) == Canon(wanted.Column) && implies(known, wanted)
	})
}

// implies compares two conditions on one column.
func implies(known, wanted sqltext.Predicate) bool {
	switch {
	case known.Op == "null" || wanted.Op == "null":
		return known.Op == wanted.Op
	case wanted.Op == "notnull":
		return true
	case known.Op == "in" && known.List != nil:
		return !slices.ContainsFunc(known.List, func(member sqltext.Expr) bool { return !satisfies(member, wanted) })
	case known.Op == "=" && !known.Value.IsLiteral:
		// A key that leaves out empty values is meant for the values that the code looks up.
		return (wanted.Op == "!=" || wanted.Op == ">") && isEmpty(wanted.Value)
	case known.Op == "=":
		return satisfies(known.Value, wanted)
	case known.Op == "notin":
		return wanted.Op == "notin" && wanted.List != nil &&
			!slices.ContainsFunc(wanted.List, func(member sqltext.Expr) bool { return !isAmong(member, known.List) })
	}
	return known.Op == wanted.Op && isAmong(known.Value, []sqltext.Expr{wanted.Value})
}

func isEmpty(e sqltext.Expr) bool { return e.IsLiteral && (e.Literal == "" || e.Literal == "0") }

func isAmong(value sqltext.Expr, members []sqltext.Expr) bool {
	return slices.ContainsFunc(members, func(member sqltext.Expr) bool {
		return value.IsLiteral && member.IsLiteral && compareLiterals(value.Literal, member.Literal) == 0
	})
}

// satisfies reports whether a value is shown to pass a condition.
func satisfies(value sqltext.Expr, p sqltext.Predicate) bool {
	switch {
	case !value.IsLiteral:
		return false
	case p.Op == "in":
		return isAmong(value, p.List)
	case p.Op == "notin":
		return p.List != nil && !isAmong(value, p.List)
	case !p.Value.IsLiteral:
		return false
	}
	order := compareLiterals(value.Literal, p.Value.Literal)
	return map[string]bool{"=": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[p.Op]
}

// truthValues lets one engine's true equal another's 1.
var truthValues = map[string]string{"true": "1", "false": "0"}

func compareLiterals(a, b string) int {
	a, b = cmp.Or(truthValues[a], a), cmp.Or(truthValues[b], b)
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	if errA != nil || errB != nil {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(x, y)
}

// Omitted returns the conditions that an inserted row meets in the columns that the insert does not set.
func (t *Table) Omitted(isSet func(column string) bool) []sqltext.Predicate {
	var known []sqltext.Predicate
	for _, column := range t.Columns {
		switch literal, hasDefault := t.Defaults[column]; {
		case isSet(column):
		case hasDefault:
			known = append(known, sqltext.Predicate{Column: column, Op: "=", Value: sqltext.Expr{Literal: literal, IsLiteral: true}})
		case slices.Contains(t.Nullable, column) && !slices.Contains(t.Computed, column):
			known = append(known, sqltext.Predicate{Column: column, Op: "null"})
		default:
			known = append(known, sqltext.Predicate{Column: column, Op: "notnull"})
		}
	}
	return known
}
