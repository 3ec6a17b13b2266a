package confirm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// collides reports whether, after the rival's write, a constraint refuses a side's own.
func (d *duel) collides(side int, own, other *trace.Event) candidate.Answer {
	s := d.slices[side]
	table := cmp.Or(own.Schema, &schema.Table{})
	if own.Verb == state.Delete || other.Verb == state.Delete || own.Twin || other.Twin {
		return candidate.No
	}
	addsRow := own == s.Act && (s.Shape == candidate.Absence || s.Shape == candidate.Sequence || (s.Shape == candidate.Claim && s.OwnRows))
	keys := table.Keys
	if table.PrimaryKey() == nil {
		keys = append(slices.Clip(keys), schema.Key{Columns: []string{"id"}}) // by convention
	}
	switch {
	case slices.ContainsFunc(table.Checks, func(check schema.Check) bool { return approaches(own, check) && approaches(other, check) }):
		return d.slices[side].Agree(own) // a CHECK refuses the second who moves that row's number
	case addsRow && own.Migrated && hasOpenArm(s.Check, keys):
		return candidate.No
	case slices.ContainsFunc(keys, func(key schema.Key) bool {
		return d.repeatsKey(s, own, key) && d.repeatsKey(d.slices[1-side], other, key)
	}):
		return candidate.Yes
	case addsRow && table.Exclusion:
		return candidate.Yes
	case addsRow && own.Upsert && slices.ContainsFunc(keys, func(key schema.Key) bool { return mayRepeatKey(s, own, key) }):
		return candidate.Maybe
	case own.Migrated || own.Verb != other.Verb || (!addsRow && (own == s.Act || own.Verb != state.Insert)):
		return candidate.No // all keys are in sight, or no hidden one would be met
	case own.Upsert && own.Verb == state.Insert, own.ExpectsDuplicate && addsRow: // the code counts on a key that is out of sight
		return candidate.Yes
	case own.Unread && addsRow: // the migration that could not be read may make the key
		return candidate.Maybe
	}
	return candidate.No
}

// hasOpenArm reports whether a check looks for any of several values, and some of those are under no key:
//
//	WHERE email = $1 OR nickname = $2
func hasOpenArm(check *trace.Event, keys []schema.Key) bool {
	isKeyed := func(column string) bool {
		return slices.ContainsFunc(keys, func(key schema.Key) bool {
			return slices.ContainsFunc(key.Columns, func(name string) bool { return schema.Canon(name) == column })
		})
	}
	return slices.ContainsFunc(check.Where, func(p trace.Predicate) bool {
		isOpen := func(column string) bool { return !isKeyed(column) }
		return p.Op == "other" && slices.ContainsFunc(p.Mentions, isKeyed) && slices.ContainsFunc(p.Mentions, isOpen)
	})
}

// approaches reports whether a write moves a number toward the bound of a CHECK.
func approaches(write *trace.Event, check schema.Check) bool {
	return slices.ContainsFunc(check.Columns, func(column string) bool {
		set, _ := write.Set(schema.Canon(column))
		leaves := func(p sqltext.Predicate) bool {
			return schema.Canon(p.Column) == set.Column && ((set.Sign > 0 && strings.HasPrefix(p.Op, ">")) || (set.Sign < 0 && strings.HasPrefix(p.Op, "<")))
		}
		movesAway := len(check.Where) > 0 && !slices.ContainsFunc(check.Where, func(p sqltext.Predicate) bool { return !leaves(p) })
		return set.Relative && !movesAway
	})
}

// repeatsKey reports whether both runs of a write give a key the same value, and one that it covers.
func (d *duel) repeatsKey(s *candidate.Slice, write *trace.Event, key schema.Key) bool {
	changes := write.Verb == state.Insert
	for _, column := range key.Columns {
		set, written := write.Set(schema.Canon(column))
		changes = changes || (written && !write.Carries(set) && s.OwnRows)
		if !d.repeatsColumn(s, write, key, schema.Canon(column)) {
			return false
		}
	}
	if key.Where == nil {
		return len(key.Columns) > 0 && changes
	}
	return len(key.Columns) > 0 && (changes || s.OwnRows) && key.Covers(rowOf(s, write))
}

// mayRepeatKey reports whether an insert gives a key values that may follow from what was looked for, as a hash of it does.
func mayRepeatKey(s *candidate.Slice, insert *trace.Event, key schema.Key) bool {
	return insert.Migrated && key.Where == nil && !slices.ContainsFunc(key.Columns, func(column string) bool {
		set, written := insert.Set(schema.Canon(column))
		return !written || set.Value.IsConstant() || set.Value.Text == "" || s.Agrees(set.Value) == candidate.No
	})
}

// repeatsColumn reports whether both runs of a write give one column of a key the same value.
func (d *duel) repeatsColumn(s *candidate.Slice, write *trace.Event, key schema.Key, column string) bool {
	set, written := write.Set(column)
	isColumn := func(name string) bool { return schema.Canon(name) == column }
	if written && Condition(column, "=", set.Value).Op == "null" {
		return false // NULLs are all different
	}
	if write == s.Act && s.OwnRows && s.Check != nil && s.Check.Resource == write.Resource { // it writes what it has looked for
		for _, p := range s.Check.Where {
			pins := p.Column == column && (p.Op == "=" || p.Op == "like" || (p.Op == "in" && s.Shape != candidate.Bound))
			if !pins && (p.Op != "other" || !slices.Contains(p.Mentions, column)) {
				continue
			}
			// A check that ignores case refuses more than a key that does not. MySQL's keys ignore it by default.
			asTyped := written && set.Value != nil && set.Value.Source&trace.FromInput != 0 && !set.Value.IsFolded()
			d.relatesByEngine = d.relatesByEngine || p.Fold
			return !p.Fold || !asTyped || d.engine == schema.MySQL || slices.ContainsFunc(key.Folded, isColumn)
		}
		if s.Shape == candidate.Sequence && isColumn(s.Column) {
			return true
		}
	}
	if written {
		return s.Agrees(set.Value) == candidate.Yes && (!write.IsPrimary(column) || !set.Value.IsZero())
	}
	if write.Verb != state.Insert || write.Schema == nil || write.IsPrimary(column) {
		return false
	}
	for name, value := range write.Schema.Defaults {
		if isColumn(name) {
			return value != "null"
		}
	}
	return false
}

// rowOf is what is known of a written row, for a key that may be partial.
func rowOf(s *candidate.Slice, write *trace.Event) (row schema.Row) {
	if write == s.Act && s.Check != nil {
		for _, p := range s.Check.Where { // A row that the check would not find makes no race.
			row.Passes = append(row.Passes, Condition(p.Column, p.Op, p.Value))
		}
	}
	for _, set := range write.Sets {
		row.Passes = append(row.Passes, Condition(set.Column, "=", set.Value))
	}
	if write.Verb == state.Insert && !write.Partial && write.Schema != nil {
		row.Passes = append(row.Passes, write.Schema.Omitted(func(column string) bool {
			_, set := write.Set(schema.Canon(column))
			return set
		})...)
	}
	return row
}

// Condition restates a comparison of a column with a value of the program. The value is no literal unless it is constant.
func Condition(column, op string, v *trace.Term) sqltext.Predicate {
	p := sqltext.Predicate{Column: column, Op: op}
	if p.Value.Literal, p.Value.IsLiteral = v.Constant(); !p.Value.IsLiteral {
		return p
	}
	for v.Op == trace.OpBoxed {
		v = v.Args[0]
	}
	p.Value.IsString = v.Type.Kind == flow.String
	if p.Value.Literal == "null" { // the zero value of any type
		zero, scalar := map[flow.Kind]string{flow.String: "", flow.Number: "0", flow.Bool: "false"}[v.Type.Kind]
		switch {
		case scalar:
			p.Value.Literal = zero
		case op == "=":
			p.Op = "null"
		}
	}
	return p
}
