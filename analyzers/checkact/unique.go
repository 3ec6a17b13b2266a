package checkact

// A unique key that forbids more than the check refuses breaks working code. So its DDL is printed only if
// the key has the check's whole filter, and every write of its columns makes such a check.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

func (r race) uniqueKey() string {
	if len(r.Key) == 0 {
		return ""
	}
	key, _ := refusedBy(r.Race)
	if r.tables.repeatUnchecked(r.Race) || !r.Cures(confirm.UniqueKey(key)) {
		return ""
	}
	ddl, only := printKey(r.Race)
	if ddl == "" {
		return "add a unique key on (" + strings.Join(r.Key, ", ") + ")" + r.limitedTo("rows")
	}
	cure := "add a unique key"
	if !r.Act.Migrated {
		cure += ", as none is in sight"
	}
	if only != 0 {
		cure += " (on " + only.Title() + ")"
	}
	return cure + ": " + ddl
}

// whyNoKey warns against the unique key that a reader would think of first, where it would break other code.
func (r race) whyNoKey() string {
	if len(r.Key) == 0 || !r.tables.repeatUnchecked(r.Race) {
		return ""
	}
	return "; a unique key on (" + strings.Join(r.Key, ", ") + ") would also refuse the writes that make no such check"
}

func (r race) limitedTo(rows string) string {
	if key, exact := refusedBy(r.Race); exact && key.Where == nil {
		return ""
	}
	return " for just the " + rows + " that the check looks at"
}

// printKey returns the DDL for the first engine that the code may run on, and names that engine if the others need another.
func printKey(w *confirm.Race) (ddl string, only schema.Engine) {
	key, exact := refusedBy(w)
	if !exact {
		return "", 0
	}
	table := *cmp.Or(w.Act.Schema, &schema.Table{})
	if !w.Act.Migrated { // Its tags may be those of an old migration's copy of the record, under a former name.
		table.Name = w.Act.Label
	}
	var first schema.Engine
	for engine := range cmp.Or(w.Act.Engines, schema.AllEngines).Each() {
		if own := table.UniqueDDL(key, engine); first == 0 {
			first, ddl = engine, own
		} else if own != ddl {
			only = first
		}
	}
	return ddl, only
}

// refusedBy returns the key that forbids what the check refuses, and whether it does so exactly.
func refusedBy(w *confirm.Race) (key schema.Key, exact bool) {
	key.Columns, exact = w.Key, !w.Check.Partial
	if w.Check.Many && w.Test != nil && w.Test.Relation == trace.Equal {
		exact = false // the search through the rows may pass over some
	}
	for _, p := range w.Check.Where {
		condition := confirm.Condition(p.Name, p.Op, p.Value)
		_, written := w.Act.Set(p.Column)
		switch {
		case p.Op == "!=" && w.Act.IsPrimary(p.Column): // It only spares the row that is being changed.
		case slices.Contains(w.Key, p.Name):
			// A column that an insert does not set is one of a joined table.
			exact = exact && p.Op == "=" && (written || w.Act.Verb != state.Insert)
			if p.Fold {
				key.Folded = append(key.Folded, p.Name)
			}
		default:
			condition.Fold = p.Fold
			key.Where = append(key.Where, condition)
		}
	}
	if w.Check.Schema != nil {
		for _, live := range w.Check.Schema.Live {
			if !w.Check.Filters(schema.Canon(live.Column)) {
				key.Where = append(key.Where, live)
			}
		}
	}
	return key, exact
}
